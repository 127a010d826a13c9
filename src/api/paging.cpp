#include "api/paging.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "api/rows.hpp"
#include "base/text.hpp"

namespace recount {
namespace {

constexpr std::size_t default_chars = 6000;

/// At the best break in the page's second half.
std::size_t end_of_page(std::string_view markdown, std::size_t start, std::size_t max_chars) {
    std::size_t end = start;
    for (std::size_t chars = 0; chars < max_chars && end < markdown.size(); ++chars) {
        (void)next_code_point(markdown, end);
    }
    const std::size_t middle = start + ((end - start) / 2);
    for (const std::string_view gap : {"\n\n", "\n", " "}) {
        const std::size_t found = markdown.substr(middle, end - middle).rfind(gap);
        if (end < markdown.size() && found != std::string_view::npos) {
            return middle + found + gap.size();
        }
    }
    return end;
}

std::vector<Span> cut_pages(std::string_view markdown, std::size_t max_chars) {
    std::vector<Span> pages;
    do {
        const std::size_t start = pages.empty() ? 0 : pages.back().end;
        pages.push_back({.start = start, .end = end_of_page(markdown, start, max_chars)});
    } while (pages.back().end < markdown.size());
    return pages;
}

bool overlap(Span one, Span other) {
    return one.start < other.end && other.start < one.end;
}

/// `place` is a passage's ID, or an offset.
std::size_t offset_of(const std::string& place, const Representation& representation) {
    if (const auto offset = parse_integer(place); offset >= 0) {
        return static_cast<std::size_t>(offset.value_or(0));
    }
    const auto passage = std::ranges::find(representation.passages, place, &PassageSpan::id);
    if (passage == representation.passages.end()) {
        fail(ErrorCode::not_found, fmt::format("This text has no passage \"{}\".", place));
    }
    return passage->span.start;
}

/// Counted from 1.
std::size_t choose_page(const std::vector<Span>& pages, const Representation& representation,
                        const Arguments& arguments) {
    if (const std::string place = arguments.text("around"); !place.empty() && !arguments.has("page")) {
        const std::size_t offset = offset_of(place, representation);
        return static_cast<std::size_t>(
            std::ranges::count_if(pages, [&](Span page) { return page.start <= offset; }));
    }
    const std::size_t number = arguments.count("page").value_or(1);
    if (number > pages.size()) {
        fail(ErrorCode::not_found, fmt::format("There is no page {}: the last is {}.", number, pages.size()));
    }
    return number;
}

Json turns_on(Span page, const Part& whole) {
    Json turns = Json::array();
    for (Turn turn : whole.turns) {
        if (overlap(turn.span, page)) {
            turn.span = {.start = std::max(turn.span.start, page.start),
                         .end = std::min(turn.span.end, page.end)};
            turns.push(to_json(turn, whole.markdown));
        }
    }
    return turns;
}

Json marks_on(Span page, const std::vector<Mark>& marks) {
    Json json = Json::array();
    for (std::size_t i = 0; i < marks.size(); ++i) {
        if (overlap({.start = marks[i].start, .end = i + 1 < marks.size() ? marks[i + 1].start : page.end},
                    page)) {
            json.push(to_json(marks[i]));
        }
    }
    return json;
}

Json passages_on(Span page, const std::vector<PassageSpan>& passages) {
    Json json = Json::array();
    for (const PassageSpan& passage : passages) {
        if (overlap(passage.span, page)) {
            json.push(
                Json::object({{"id", passage.id}, {"start", passage.span.start}, {"end", passage.span.end}}));
        }
    }
    return json;
}

}  // namespace

std::vector<Parameter> paging_parameters() {
    using enum Parameter::Type;
    return {
        {"max_chars", count, "N", "Show a document in pages of this many characters; 6,000 unless given."},
        {"page", count, "N", "Which of those pages; the first is 1."},
        {"around", text, "ID", "Show the page on which this passage starts, or this byte offset lies."},
        {"with_claims", flag, "", "Add the claims of the page's passages."},
    };
}

bool asks_for_page(const Arguments& arguments) {
    return arguments.has("max_chars") || arguments.has("page") || arguments.has("around");
}

Span add_page(Json& json, const Representation& representation, const Arguments& arguments) {
    const Part& whole = representation.whole;
    const std::vector<Span> pages =
        cut_pages(whole.markdown, arguments.count("max_chars").value_or(default_chars));
    const std::size_t number = choose_page(pages, representation, arguments);
    const Span page = pages[number - 1];
    json.set("paging",
             Json::object(
                 {{"page", number}, {"pages", pages.size()}, {"start", page.start}, {"end", page.end}}))
        .set("truncated", number < pages.size())
        .set("markdown", page.of(whole.markdown))
        .set("turns", turns_on(page, whole))
        .set("source_map", marks_on(page, whole.source_map))
        .set("passages", passages_on(page, representation.passages));
    return page;
}

}  // namespace recount
