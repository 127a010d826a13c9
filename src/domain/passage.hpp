#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "domain/chunk.hpp"
#include "domain/ids.hpp"

namespace recount {

struct PassageKey {
    PartId part;
    std::int64_t start = 0;  ///< From the start of the part.

    auto operator<=>(const PassageKey&) const = default;
};

/// A passage with all that a citation needs.
struct Passage {
    PassageKey key;
    ChunkId chunk;
    std::string id;
    std::string text;
    std::string context;
    Span span;  ///< In the representation's whole Markdown.
    std::vector<std::string> section;
    Location location;
    std::optional<Time> time;  ///< Its own, else its document's.
    std::vector<std::string> speakers;
    std::vector<Role> roles;

    std::string document;  ///< The public ID.
    std::string source;
    std::string title;
    Metadata metadata;
    /// The public ID of the version that it is from, where that is an earlier one of a snapshot document.
    std::string earlier_version;
};

}  // namespace recount
