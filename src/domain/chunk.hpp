#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/hash.hpp"
#include "domain/representation.hpp"

namespace recount {

/// What a section is for, so that later stages can pass over a bibliography or a table of contents.
enum class SectionRole : std::uint8_t {
    body,
    summary,
    contents,
    references,
    appendix,
    acknowledgements,
    legal
};

constexpr auto names_of(SectionRole /*unused*/) {
    return std::to_array<std::string_view>(
        {"body", "summary", "contents", "references", "appendix", "acknowledgements", "legal"});
}

/// A node of the section tree. Its parent is the nearest section before it with a lower level.
struct Section {
    std::string heading;
    int level = 1;
    SectionRole role = SectionRole::body;
    std::size_t start = 0;  ///< Of its heading. It ends where the next of its level or a lower one starts.
};

/// A chunk where it occurs in a part.
struct Chunk {
    Span span;
    std::string context;  ///< The header that is indexed and embedded with the text, but is not part of it.
    Digest hash;          ///< Of the context, the text and `backstage`.
    bool backstage = false;
    std::vector<std::string> section;  ///< Headings from the outermost in.
    SectionRole section_role = SectionRole::body;
    Location location;
    std::optional<Time> time;       ///< Of its first turn that has one.
    std::vector<Speaker> speakers;  ///< Distinct, in order of appearance.
};

struct ChunkedPart {
    Part part;
    std::vector<Section> sections;  ///< Those whose heading is in this part.
    std::vector<Chunk> chunks;
};

}  // namespace recount
