#include "pipeline/reconvert.hpp"

#include <algorithm>
#include <mutex>
#include <set>

#include <fmt/format.h>

#include "base/stop.hpp"
#include "base/task_pool.hpp"
#include "base/text.hpp"
#include "convert/media/media.hpp"
#include "convert/providers/outdated.hpp"
#include "convert/providers/route.hpp"
#include "pipeline/committer.hpp"
#include "pipeline/document_builder.hpp"
#include "pipeline/material_reader.hpp"
#include "pipeline/pipeline.hpp"
#include "pipeline/subtitle_finder.hpp"
#include "sources/exports/record_sink.hpp"
#include "store/absence.hpp"
#include "store/conversions.hpp"
#include "store/store_lock.hpp"

namespace recount {
namespace {

struct Outdated {
    std::string id;
    std::string source;
    std::string converter;
    std::string newer_converter;
};

/// Finds the documents to convert again.
class Chooser {
public:
    Chooser(const ProviderSettings& providers, bool is_forced)
        : providers_(providers), is_forced_(is_forced) {}

    /// The converter that it would go to; empty if it stays as it is.
    const std::string& successor(const ConversionRow& row) {
        const auto [answer, is_new] = answers_.try_emplace({std::string(row.file_type), row.provenance});
        if (is_new && is_file_converter(row.provenance.converter)) {
            // To force is to give those that once gave way another try.
            const Provenance made =
                is_forced_ ? Provenance{.converter = row.provenance.converter} : row.provenance;
            answer->second =
                newer_converter(row.file_type, made, providers_).value_or(is_forced_ ? made.converter : "");
        }
        return answer->second;
    }

private:
    const ProviderSettings& providers_;
    bool is_forced_;
    std::map<std::pair<std::string, Provenance>, std::string> answers_;
};

std::string why_it_stays(const ConversionRow& row) {
    return is_file_converter(row.provenance.converter)
               ? fmt::format("{} has today's converter, {}. --force converts it all the same.", row.source,
                             row.provenance.converter)
               : fmt::format("{} is a record of an export. Ingest the export again to renew it.", row.source);
}

std::vector<Outdated> find_outdated(Store& store, const Config& config, const ReconvertRequest& request,
                                    std::vector<std::string>& notes) {
    Chooser chooser(config.providers, request.is_forced);
    std::vector<Outdated> found;
    const auto consider = [&](const ConversionRow& row) {
        if (const std::string& newer = chooser.successor(row); !newer.empty()) {
            found.push_back(
                {std::string(row.document_id), std::string(row.source), row.provenance.converter, newer});
        } else if (!request.documents.empty()) {
            notes.push_back(why_it_stays(row));
        }
    };
    if (request.documents.empty()) {
        each_conversion(store, request.filter, {}, consider);
    }
    for (const std::string& id : std::set(request.documents.begin(), request.documents.end())) {
        each_conversion(store, request.filter, id, consider);
    }
    return found;
}

void count_conversion(Reconversion& result, const Outdated& document, const std::string& converter) {
    Remark& remark = result.conversions[{document.converter, converter}];
    remark.example = remark.count++ == 0 ? document.source : std::min(remark.example, document.source);
}

/// Whether it is a picture in which OCR has read nothing.
bool is_bare_picture(const Document& document) {
    return document.converter.starts_with(fmt::format("{}/", image_converter.name)) &&
           !document.description.metadata.contains(tools_field);
}

/// Converts stored versions again. Usable from several threads.
class Reconverter {
public:
    Reconverter(const Config& config, const ObjectFolder& objects, OutcomeSink& sink, Reconversion& result)
        : config_(config), objects_(objects), sink_(sink), result_(result) {}

    void run(const Outdated& outdated, const Document& document, const StoredVersion& version,
             const Reading& reading, const std::optional<Companion>& subtitles) {
        throw_if_stopped();
        // The committer counts it, and leaves its row alone.
        MaterialOutcome outcome{.material = {.source = document.source,
                                             .family = document.family,
                                             .subproduct = document.subproduct},
                                .is_news = false};
        const Result<std::string> converter =
            attempt([&] { return convert(document, version, reading, subtitles, outcome.material.reason); });
        if (!converter && is_fatal(converter.error())) {
            throw Failure(converter.error());
        }
        if (!converter) {
            outcome.material.status = MaterialStatus::failed;
            outcome.material.reason = converter.error().message();
        }
        sink_.put(outcome);
        const std::scoped_lock lock(mutex_);
        if (converter) {
            count_conversion(result_, outdated, *converter);
        } else {
            result_.failures.push_back({document.id, document.source, outcome.material.reason});
        }
    }

private:
    /// Returns the converter that was used.
    std::string convert(const Document& document, const StoredVersion& version, Reading reading,
                        const std::optional<Companion>& subtitles, std::string& warnings) const {
        const Description& old = document.description;
        const bool is_note =
            document.id == public_document_id(document.source) && document.subproduct == "note";
        const std::string name = is_note ? "note.md" : document.source;
        const bool is_dated_by_file = old.time && old.time_source == TimeSource::modified;
        reading.role = old.author;
        DocumentBuilder builder({.document = document,
                                 .succession = Succession::reconverted,
                                 .original = version.original,
                                 .modified_ms = is_dated_by_file ? old.time->unix_ms : version.modified_ms},
                                is_note ? "" : name, reading, objects_, sink_);
        Draft& draft = builder.draft();
        if (is_note) {
            draft.description().title = note_title(document.source, version.original.hash);
        }
        OriginalStream bytes(objects_, version.original);
        const Route route = require(Route::choose(name, bytes, config_.providers));
        const Input input{.name = name, .bytes = bytes, .options = reading.convert, .subtitles = subtitles};
        const Provenance made =
            is_bare_picture(document) ? convert_for_vision(route, input, draft) : route.convert(input, draft);
        builder.set_provenance(made);
        warnings = join(draft.description().warnings, " ");
        require_no_lost_text(old, draft);
        if (!builder.finish()) {
            fail(ErrorCode::bad_input, std::string(trim("It now gives no text. " + warnings)));
        }
        return made.converter;
    }

    const Config& config_;
    const ObjectFolder& objects_;
    OutcomeSink& sink_;
    Reconversion& result_;
    std::mutex mutex_;
};

void convert_all(Store& store, const Config& config, const std::vector<Outdated>& documents,
                 Progress& progress, Reconversion& result) {
    progress.begin("index", "files", documents.size());
    const StoreLock lock(store, StoreLock::Purpose::adding);
    const ObjectFolder objects(store);
    Committer committer(config, result.summary, nullptr, progress);
    Reconverter reconverter(config, objects, committer, result);
    Readings readings(store, config);
    StoredSubtitles stored_subtitles(store);
    TaskPool pool(config.threads);
    for (const Outdated& outdated : documents) {
        throw_if_stopped();
        std::optional<StoredDocument> stored = find_document(store, outdated.id);
        if (!stored) {
            continue;
        }
        StoredVersion version = load_current_version(store, *stored);
        const std::size_t held = std::min<std::uint64_t>(version.original.size, Original::piece_bytes);
        pool.submit(
            [&, document = std::move(stored->document), version = std::move(version),
             &reading = readings.of(outdated.source), subtitles = stored_subtitles.beside(outdated.source)] {
                reconverter.run(outdated, document, version, reading, subtitles);
                progress.advance(1);
            },
            held);
    }
    pool.wait();
    committer.finish();
    std::ranges::sort(result.failures, {}, &Reconversion::Refusal::source);
}

}  // namespace

std::int64_t count_outdated(Store& store, const Config& config) {
    Chooser chooser(config.providers, false);
    std::int64_t count = 0;
    each_conversion(store, {}, {},
                    [&](const ConversionRow& row) { count += chooser.successor(row).empty() ? 0 : 1; });
    return count;
}

Reconversion Pipeline::reconvert(const ReconvertRequest& request) {
    Store store(config_.store, Store::Mode::existing);
    Reconversion result;
    if (!store.exists()) {
        result.summary.notes.push_back(absence_note(store));
        return result;
    }
    const std::vector<Outdated> documents = find_outdated(store, config_, request, result.summary.notes);
    if (request.is_dry_run) {
        for (const Outdated& document : documents) {
            count_conversion(result, document, document.newer_converter);
        }
        return result;
    }
    refresh_keyword_index(store);
    Progress progress(config_.store.folder() / "progress.json", observer_);
    convert_all(store, config_, documents, progress, result);
    run_later_stages(store, request.through, progress, result.summary);
    return result;
}

}  // namespace recount
