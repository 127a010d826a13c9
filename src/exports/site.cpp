#include "exports/site.hpp"

#include "exports/document_pages.hpp"
#include "exports/entity_pages.hpp"
#include "exports/skill_pages.hpp"

namespace recount {
namespace {

constexpr std::string_view guide =
    "`documents/` has the text of each document, under front matter that names its source. `entities/` has "
    "what is believed of each person and thing, and `skills/` what the owner can do, both with quotes.";

}  // namespace

void put_site(Store& store, const SkillView& skills, LinkStyle style, ExportFolder& folder) {
    const bool is_private = skills.audience() == Audience::owner;
    Pages pages(folder, style);
    DocumentPages documents;
    std::vector<Page> indexes;
    if (is_private) {
        documents = put_documents(store, pages);
        indexes = put_indexes(documents, pages);
        indexes.push_back(put_entities(store, documents, pages));
    }
    indexes.push_back(put_skills(skills, documents, pages));

    std::vector<Entry> entries;
    entries.reserve(indexes.size());
    for (const Page& index : indexes) {
        entries.push_back({.text = pages.link(index, 0)});
    }
    pages.put_list({.path = "index", .title = "Recount"}, "", is_private ? guide : "", entries);
}

}  // namespace recount
