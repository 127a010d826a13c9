#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace recount {

/// Without its last `steps` names; empty if that is all of it.
[[nodiscard]] std::string_view folder_of(std::string_view path, int steps = 1);
/// `name` inside `folder`, which may be empty.
[[nodiscard]] std::string path_in(std::string_view folder, std::string_view name);
[[nodiscard]] std::string_view first_step(std::string_view path);
/// What precedes the innermost folder of this name, in any letter case. `name` is in lower case.
[[nodiscard]] std::optional<std::string_view> before_folder(std::string_view path, std::string_view name);

/// The path with the numbers of parts taken out, so that the parts of an export, packed or unpacked, are one
/// tree.
[[nodiscard]] std::string merged_path(std::string_view path);

enum class MediaType : std::uint8_t { none, image, audio, video };

/// By the extension.
[[nodiscard]] MediaType media_type_of(std::string_view path);

/// A name as word lists have it: case-folded, with plain spaces, and composed, which macOS does not leave it.
[[nodiscard]] std::string name_key(std::string_view name);

/// Whether the name of the file or of one of its folders is one that exports give to passwords, payments,
/// tokens or access logs, in any language of data/private_names.txt. `path` is from the export's root.
[[nodiscard]] bool has_private_name(std::string_view path);
/// The same for passwords alone.
[[nodiscard]] bool has_password_name(std::string_view path);

}  // namespace recount
