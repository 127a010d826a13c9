#include "exports/entity_pages.hpp"

#include <limits>
#include <map>
#include <ranges>

#include <fmt/format.h>

#include "base/text.hpp"
#include "exports/escaping.hpp"
#include "store/claims.hpp"
#include "store/entities.hpp"
#include "store/exported.hpp"
#include "store/fact_reading.hpp"

namespace recount {
namespace {

constexpr std::size_t quotes_per_fact = 5;

Page page_of(const EntityName& entity) {
    return page_for("entities", entity.name, entity.id);
}

std::string window_of(const Belief& belief) {
    const std::string from = belief.valid_from.empty() ? "" : " From " + belief.valid_from;
    if (!belief.valid_to.empty()) {
        return belief.valid_to == belief.valid_from
                   ? fmt::format(" On {}.", belief.valid_to)
                   : fmt::format("{} {}.", from.empty() ? " Until" : from + " to", belief.valid_to);
    }
    return (from.empty() ? "" : from + ".") +
           (belief.until == open_ended ? "" : fmt::format(" Over by {}.", belief.until));
}

std::string section_of(std::string_view holds) {
    if (holds == "now") {
        return "Now";
    }
    return holds == "past" ? "Past" : "To come";
}

std::string_view lead_in(Stance stance) {
    if (stance == Stance::supports) {
        return "";
    }
    return stance == Stance::ends ? "Ended by " : "Denied by ";
}

class EntityWriter {
public:
    EntityWriter(Store& store, const DocumentPages& documents, Pages& pages)
        : store_(store), documents_(documents), pages_(pages), claims_(store) {}

    /// Returns its line in the index.
    Entry put(const Entity& whole) {
        const EntityName& entity = whole.name;
        std::vector<Entry> entries;
        for (const Fact& fact : list_facts(store_, {.entities = {entity.key}}, today_, SIZE_MAX)) {
            entries.push_back(entry_for(fact, entity));
        }
        const Page page = page_of(entity);
        pages_.put_list(page, property("id", entity.id) + list_property("aliases", whole.aliases()), "",
                        entries);
        return {.text = fmt::format("{}: {}", pages_.link(page), count_in_words(entries.size(), "fact"))};
    }

private:
    struct Source {
        Grounds grounds;
        std::string link;
    };

    Entry entry_for(const Fact& fact, const EntityName& entity) {
        Entry entry{.section = section_of(fact.holds(today_)), .text = line_for(fact, entity)};
        std::vector<Source> sources;
        for (const Grounds& grounds : grounds_of(store_, fact.key, quotes_per_fact)) {
            const ClaimPlace place = grounds.counts ? place_of(store_, grounds.occurrence) : ClaimPlace{};
            if (const auto document = documents_.find(place.document); document != documents_.end()) {
                sources.emplace_back(grounds, pages_.link(document->second.page));
                entry.inputs +=
                    hash_fields({place.fingerprint.bytes(), name_of(grounds.stance), sources.back().link})
                        .bytes();
            }
        }
        entry.details = [this, sources = std::move(sources)] { return quotes_from(sources); };
        return entry;
    }

    [[nodiscard]] std::string line_for(const Fact& fact, const EntityName& entity) const {
        const EntityName& other = fact.subject.key == entity.key ? fact.object : fact.subject;
        const Belief& belief = fact.belief;
        return fmt::format(
            "{}{}{}{}{} `{}`", markdown_text(fact.statement()), window_of(belief),
            belief.support > 1 ? fmt::format(" In {} documents.", belief.support) : "",
            belief.rivals.empty() ? "" : fmt::format(" Disputed by `{}`.", belief.rivals.front()),
            other.key ? fmt::format(" See {}.", pages_.link(page_of(other))) : "", fact.id);
    }

    std::string quotes_from(std::span<const Source> sources) {
        std::string lines;
        for (const auto& [grounds, link] : sources) {
            const CitedClaim claim = claims_.read(grounds.occurrence);
            lines += fmt::format(
                "  - {}{}{}\n", lead_in(grounds.stance),
                claim.speaker.empty() ? "" : markdown_text(claim.speaker) + ": ",
                citation(claim.quotes.at(0).text, link, claim.passage.location, claim.asserted_at));
        }
        return lines;
    }

    Store& store_;
    const DocumentPages& documents_;
    Pages& pages_;
    ClaimReader claims_;
    std::string today_ = to_iso_date(Time::now());
};

}  // namespace

Page put_entities(Store& store, const DocumentPages& documents, Pages& pages) {
    EntityWriter writer(store, documents, pages);
    std::map<std::pair<bool, std::string>, Entry> in_order;
    each_entity(store, [&](const Entity& entity) {
        const std::string name = slug(entity.name.name);
        const bool has_initial = is_ascii_letter(name[0]);
        Entry& entry = in_order[{!has_initial, name + ' ' + entity.name.id}] = writer.put(entity);
        entry.section = has_initial ? std::string(1, static_cast<char>(name[0] - 'a' + 'A')) : "Others";
    });
    const auto listed =
        in_order | std::views::values | std::views::as_rvalue | std::ranges::to<std::vector>();
    Page index{.path = "entities/index", .title = "Entities"};
    pages.put_list(index, "", "", listed);
    return index;
}

}  // namespace recount
