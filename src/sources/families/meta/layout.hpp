#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "sources/exports/family.hpp"

// Instagram and Facebook export alike. This is where their files lie, and what each holds.

namespace recount::meta {

enum class Service : std::uint8_t { instagram, facebook };

struct FileKind {
    std::string_view subproduct;  ///< Empty for a file that is not read.
    std::string_view verb;        ///< Only for activity.
};

/// By the path alone. A thread is "messages".
[[nodiscard]] FileKind kind_of(Service service, std::string_view path);
[[nodiscard]] bool is_in_activity_folder(Service service, std::string_view path);
/// Whether the path shows that the export is this service's, as that of a thread does not.
[[nodiscard]] bool shows_service(Service service, std::string_view path);

/// The group of data/meta_words.txt that has the word; empty if none does.
[[nodiscard]] std::string_view group_of(std::string_view word);

/// A thread's marker has its `participants_of` as names.
[[nodiscard]] std::optional<Marker> recognise(Service service, const Probe& probe);

}  // namespace recount::meta
