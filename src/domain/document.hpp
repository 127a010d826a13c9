#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "domain/chunk.hpp"
#include "domain/ids.hpp"

namespace recount {

enum class Versioning : std::uint8_t {
    living,    ///< The newest version replaces the last.
    snapshot,  ///< Every version stays testimony.
};

constexpr auto names_of(Versioning /*unused*/) {
    return std::to_array<std::string_view>({"living", "snapshot"});
}

enum class DocumentState : std::uint8_t {
    staged,  ///< It has no version yet.
    current,
    absent,  ///< Its file is gone, or has no text any more.
};

constexpr auto names_of(DocumentState /*unused*/) {
    return std::to_array<std::string_view>({"staged", "current", "absent"});
}

/// A document without its text.
struct Document {
    std::string id;  ///< The public one.
    DocumentState state = DocumentState::current;
    Versioning versioning = Versioning::living;
    std::string family = "generic";
    std::string subproduct;
    std::string source;
    std::string file_type;
    Description description;
    std::string converter;  ///< That made its current representation.
};

/// One representation of one version of a document, as history lists it.
struct Revision {
    RepresentationId representation;
    std::string version;  ///< The public ID.
    Digest hash;
    std::uint64_t size = 0;
    Time recorded;
    std::string converter;
    bool is_current = false;
};

struct PassageSpan {
    std::string id;
    Span span;
};

/// A whole representation: its parts joined, with offsets from its start.
struct Representation {
    Part whole;
    std::vector<Section> sections;
    std::vector<PassageSpan> passages;
};

}  // namespace recount
