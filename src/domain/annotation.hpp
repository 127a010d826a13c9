#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "domain/representation.hpp"

namespace recount {

enum class AnnotationState : std::uint8_t {
    pending,
    done,
    refused,  ///< It can never be made, as of a damaged picture or a private address.
};

constexpr auto names_of(AnnotationState /*unused*/) {
    return std::to_array<std::string_view>({"pending", "done", "refused"});
}

/// Text about a picture or a link, which is added to each record that holds it.
struct Annotation {
    std::string key;
    DerivationKind kind = DerivationKind::vision;
    /// The link, or the picture's path in its export. Empty for a picture that is a document itself.
    std::string reference;
    AnnotationState state = AnnotationState::pending;
    std::array<std::string, names_of(EvidenceMode{}).size()> texts;  ///< By evidence mode.
    std::string made_by;
    std::string reason;  ///< Why it was refused.
};

/// An annotation's turns have this and its key as their native ID.
inline constexpr std::string_view annotation_prefix = "annotation:";

[[nodiscard]] inline bool is_annotation(const Turn& turn) {
    return turn.native_id.starts_with(annotation_prefix);
}

}  // namespace recount
