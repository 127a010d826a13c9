#include "exports/document_pages.hpp"

#include <algorithm>
#include <map>
#include <ranges>

#include <fmt/format.h>

#include "base/text.hpp"
#include "domain/derivation.hpp"
#include "exports/escaping.hpp"
#include "store/derivations.hpp"
#include "store/documents.hpp"
#include "store/exported.hpp"

namespace recount {
namespace {

constexpr std::size_t key_bytes = 100;
constexpr std::size_t month_length = 7;

using Group = std::vector<const DocumentPage*>;

std::string_view folder_of(std::string_view source) {
    const std::size_t slash = source.rfind('/');
    return slash == std::string_view::npos ? "." : source.substr(0, std::max<std::size_t>(slash, 1));
}

/// A file's place follows from its path alone, so that no edit moves it. Its ID keeps it apart from all
/// others.
DocumentPage place(const Document& document) {
    const Description& about = document.description;
    std::string origin(folder_of(document.source));
    std::string folder = "files/" + slug(file_name(origin));
    std::string_view name = file_stem(document.source);
    if (document.family == "generic" && document.subproduct == "note") {
        origin = "Notes";
        folder = "notes";
        name = std::string_view(document.source).substr(document.source.find(':') + 1);
    } else if (document.id != file_document_id(document.source)) {
        const bool has_kind = !document.subproduct.empty();
        origin = document.family + (has_kind ? ": " + document.subproduct : "");
        folder =
            fmt::format("{}{}/{}", slug(document.family), has_kind ? "/" + slug(document.subproduct) : "",
                        about.time ? to_iso_date(*about.time).substr(0, 4) : "undated");
        name = about.title;
    }
    const std::string_view id = std::string_view(document.id).substr(document.id.find('_') + 1);
    return {
        .page = {.path = fmt::format("documents/{}/{}-{}", folder, slug(name), id),
                 .title = trim(about.title).empty() ? std::string(file_name(document.source)) : about.title},
        .origin = std::move(origin),
        .time = about.time};
}

std::string front_matter(const Document& document, const Page& page,
                         std::span<const Derivation> derivations) {
    const Description& about = document.description;
    std::string metadata;
    for (const auto& [name, field] : about.metadata) {
        const std::string key = "  " + yaml_text(name, key_bytes);
        metadata +=
            field.is_list ? list_property(key, field.values) : property(key, join(field.values, ", "));
    }
    std::vector<std::string> derived;
    for (const Derivation& derivation : derivations) {
        derived.push_back(describe(derivation));
    }
    return fmt::format("---\n{}{}{}{}{}{}{}{}---\n\n", property("title", page.title),
                       property("id", document.id), property("source", document.source),
                       property("family", document.family),
                       property("time", about.time ? to_rfc3339(*about.time) : ""),
                       list_property("derived", derived), metadata.empty() ? "" : "metadata:\n", metadata);
}

Entry entry_for(const DocumentPage& document, const Pages& pages) {
    return {.text = pages.link(document.page) + (document.time ? ", " + to_iso_date(*document.time) : "")};
}

Entry entry_for(const Page& page, const Group& group, const Pages& pages) {
    return {.text = fmt::format("{}: {}", pages.link(page), count_in_words(group.size(), "document"))};
}

Page put_by_source(const Group& documents, Pages& pages) {
    std::map<std::string_view, Group> origins;
    for (const DocumentPage* document : documents) {
        origins[document->origin].push_back(document);
    }
    std::vector<Entry> listed;
    for (const auto& [origin, group] : origins) {
        Page page = page_for("by-source", file_name(origin), origin);
        page.title = origin;
        std::vector<Entry> entries;
        for (const DocumentPage* document : group) {
            entries.push_back(entry_for(*document, pages));
            entries.back().section = document->time ? to_iso_date(*document->time).substr(0, 4) : "No date";
        }
        pages.put_list(page, "", "", entries);
        listed.push_back(entry_for(page, group, pages));
    }
    Page index{.path = "by-source/index", .title = "Documents by source"};
    pages.put_list(index, "", "", listed);
    return index;
}

Page put_by_date(const Group& documents, Pages& pages) {
    std::map<std::string, Group> months;
    for (const DocumentPage* document : documents) {
        months[document->time ? to_iso_date(*document->time).substr(0, month_length) : "undated"].push_back(
            document);
    }
    std::vector<Entry> listed;
    for (const auto& [month, group] : months) {
        const Page page{.path = "by-date/" + month, .title = month};
        std::vector<Entry> entries;
        for (const DocumentPage* document : group) {
            entries.push_back({.section = document->time ? to_iso_date(*document->time) : "",
                               .text = fmt::format("{}, in {}", pages.link(document->page),
                                                   markdown_text(file_name(document->origin)))});
        }
        std::ranges::stable_sort(entries, {}, &Entry::section);
        pages.put_list(page, "", "", entries);
        listed.push_back(entry_for(page, group, pages));
        listed.back().section = group.front()->time ? month.substr(0, 4) : "No date";
    }
    Page index{.path = "by-date/index", .title = "Documents by date"};
    pages.put_list(index, "", "", listed);
    return index;
}

}  // namespace

DocumentPages put_documents(Store& store, Pages& pages) {
    DocumentPages documents;
    each_document(store, {}, [&](const StoredDocument& stored) {
        const Page& page = documents.emplace(stored.document.id, place(stored.document)).first->second.page;
        const std::string head =
            front_matter(stored.document, page, derivations_in(store, stored.representation));
        const Digest inputs = hash_fields({head, fingerprint_of(store, stored.representation).bytes()});
        pages.put(page, inputs, [&](const ExportFolder::Sink& sink) {
            sink(head);
            each_markdown_part(store, stored.representation, [&](std::string_view markdown) {
                // In a vault, a source's own links, tags and scripts would act on the notes around it.
                sink(pages.style() == LinkStyle::obsidian ? fenced(markdown) : markdown);
            });
        });
        return true;
    });
    return documents;
}

std::vector<Page> put_indexes(const DocumentPages& documents, Pages& pages) {
    Group all;
    for (const DocumentPage& document : documents | std::views::values) {
        all.push_back(&document);
    }
    // The oldest first, so that a new document changes only the last page of a list.
    std::ranges::sort(all, {}, [](const DocumentPage* document) {
        return std::tuple<bool, std::int64_t, const std::string&>(
            !document->time, document->time.value_or(Time{}).unix_ms, document->page.path);
    });
    return {put_by_source(all, pages), put_by_date(all, pages)};
}

std::string citation(std::string_view quote, std::string_view link, const Location& location,
                     const std::optional<Time>& time) {
    const auto whole = static_cast<std::int64_t>(location.seconds.value_or(0));
    return fmt::format("“{}” ({}{}{}{}{}{})", markdown_text(quote), link,
                       location.page ? fmt::format(", page {}", *location.page) : "",
                       location.slide ? fmt::format(", slide {}", *location.slide) : "",
                       location.seconds ? fmt::format(", at {}:{:02}", whole / 60, whole % 60) : "",
                       time ? ", " + to_iso_date(*time) : "",
                       location.derivation ? "; " + markdown_text(describe(*location.derivation)) : "");
}

}  // namespace recount
