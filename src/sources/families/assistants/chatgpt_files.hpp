#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "sources/exports/family.hpp"

namespace recount::assistants {

inline constexpr std::string_view asset_names_file = "conversation_asset_file_names.json";

/// The uploads and generated files of a ChatGPT export. The name of each starts with its ID.
class ChatGptFiles {
public:
    explicit ChatGptFiles(const Export& found);

    /// `pointer` is an ID or an address that ends in one. `name` may be empty.
    [[nodiscard]] Attachment attachment(std::string_view pointer, std::string_view name) const;
    /// Nothing for a file that is not one of them.
    [[nodiscard]] std::optional<Plan> plan(ExportFile file) const;

private:
    /// As it was uploaded, as far as that is known.
    [[nodiscard]] std::string_view name_of(std::string_view path) const;

    const Export& found_;
    std::map<std::string_view, std::string_view> paths_;     ///< By file name.
    std::map<std::string, std::string, std::less<>> names_;  ///< By the file name's stem.
};

/// Whether it is a picture, sound or video that is stored as `<id>.dat`.
[[nodiscard]] bool is_nameless_media(const Probe& probe);

}  // namespace recount::assistants
