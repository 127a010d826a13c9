#include "store/footprint.hpp"

#include <algorithm>
#include <map>

#include "base/json_output.hpp"
#include "base/stop.hpp"
#include "base/text.hpp"
#include "store/analyser/analyser.hpp"
#include "store/keyword_index.hpp"
#include "store/objects.hpp"

namespace recount {
namespace {

using Phrase = std::vector<std::string>;
using Copies = std::map<std::string, Copy>;

constexpr std::size_t phrase_terms = 8;
/// A shorter line is shared by chance.
constexpr std::size_t fewest_terms = 5;
constexpr std::size_t most_phrases = 500;

/// The lowest hashes are an even sample of any amount of text, in bounded memory.
void sample_phrases(std::string_view line, std::map<std::size_t, Phrase>& sample) {
    Phrase terms;
    for (Term& term : analyse(line)) {
        if (is_in_sequence(term.kind)) {
            terms.push_back(std::move(term.text));
        }
    }
    for (std::span rest(terms); rest.size() >= fewest_terms;) {
        const std::span first = rest.first(std::min(phrase_terms, rest.size()));
        Phrase phrase(first.begin(), first.end());
        const std::size_t hash = std::hash<std::string>()(join(phrase, " "));
        sample.emplace(hash, std::move(phrase));
        if (sample.size() > most_phrases) {
            sample.erase(std::prev(sample.end()));
        }
        rest = rest.subspan(first.size());
    }
}

std::map<std::size_t, Phrase> phrases_of(Store& store, const std::string& ids) {
    std::map<std::size_t, Phrase> sample;
    for (const ObjectId object : store.db().ids<ObjectId>(
             "SELECT DISTINCT markdown FROM json_each(?) CROSS JOIN parts ON document = value", {ids})) {
        throw_if_stopped();
        const std::string markdown = load_object(store, object);
        for (const std::string_view line : split(markdown, '\n')) {
            sample_phrases(line, sample);
        }
    }
    return sample;
}

Copy& copy_of(Copies& copies, const std::string& id, std::string_view source) {
    return copies.try_emplace(id, id, std::string(source)).first->second;
}

/// A quotation is seldom a whole chunk, so it is looked for as phrases.
void add_quoting(Store& store, const std::string& ids, Copies& copies) {
    for (const auto& [hash, phrase] : phrases_of(store, ids)) {
        throw_if_stopped();
        const Json chunks = Json::array_of(find_postings(store, phrase).chunks,
                                           [](const Posting& posting) { return posting.chunk.value; });
        for (const sql::Row row :
             store.db().query("SELECT DISTINCT d.public_id, d.source FROM json_each(?) CROSS JOIN passages p "
                              "ON p.chunk = value"
                              " JOIN parts t ON t.id = p.part JOIN documents d ON d.id = t.document",
                              {chunks.text()})) {
            ++copy_of(copies, row.text(0), row.view(1)).shared_phrases;
        }
    }
}

void add_sharing_passages(Store& store, const std::string& ids, Copies& copies) {
    for (
        const sql::Row row : store.db().query(
            R"(SELECT d.public_id, d.source, count(DISTINCT p.chunk) FROM passages p JOIN parts t ON t.id = p.part
                JOIN documents d ON d.id = t.document WHERE p.chunk IN (
                    SELECT chunk FROM json_each(?) CROSS JOIN parts ON document = value
                    JOIN passages ON part = parts.id) GROUP BY d.id)",
            {ids})) {
        std::int64_t& shared = copy_of(copies, row.text(0), row.view(1)).shared_phrases;
        shared = std::max(shared, row.integer(2));
    }
}

void add_identical(Store& store, const std::string& ids, Copies& copies) {
    for (const sql::Row row : store.db().query(
             R"(WITH hashes AS (SELECT hash FROM json_each(?) CROSS JOIN versions ON document = value)
                SELECT public_id, source FROM versions JOIN documents d ON d.id = document WHERE hash IN hashes
                UNION ALL SELECT NULL, source FROM materials WHERE pieces IS NOT NULL AND hash IN hashes)",
             {ids})) {
        const std::string id = row.is_null(0) ? file_document_id(row.view(1)) : row.text(0);
        copy_of(copies, id, row.view(1)).has_same_bytes = true;
    }
}

}  // namespace

Footprint footprint_of(Store& store, std::string_view document_id) {
    for (const sql::Row row : store.db().query(
             R"(SELECT (SELECT count(*) FROM versions WHERE document = d.id),
                       (SELECT count(*) FROM parts t JOIN passages ON part = t.id WHERE document = d.id),
                       (SELECT count(DISTINCT claim) FROM parts t JOIN occurrences ON part = t.id WHERE document = d.id),
                       (SELECT count(DISTINCT fact) FROM parts t JOIN occurrences o ON o.part = t.id
                        JOIN evidence v ON v.occurrence = o.id JOIN links ON links.evidence = v.id
                        WHERE t.document = d.id)
                FROM documents d WHERE public_id = ?)",
             {document_id})) {
        return {.versions = row.integer(0),
                .passages = row.integer(1),
                .claims = row.integer(2),
                .facts = row.integer(3)};
    }
    return {};
}

std::vector<Copy> find_copies(Store& store, std::span<const std::string> document_ids) {
    const std::string ids =
        Json::array_of(document_ids, [&](const std::string& id) {
            return store.db().integer("SELECT id FROM documents WHERE public_id = ?", {id});
        }).text();
    Copies copies;
    for (const auto add : {add_quoting, add_sharing_passages, add_identical}) {
        add(store, ids, copies);
    }
    for (const std::string& id : document_ids) {
        copies.erase(id);
    }
    std::vector<Copy> found;
    for (auto& [id, copy] : copies) {
        found.push_back(std::move(copy));
    }
    std::ranges::sort(found, {}, [](const Copy& copy) {
        return std::tuple(!copy.has_same_bytes, -copy.shared_phrases, std::string_view(copy.source));
    });
    return found;
}

}  // namespace recount
