#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace recount {

enum class FieldType : std::uint8_t { string, integer, list };

constexpr auto names_of(FieldType /*unused*/) {
    return std::to_array<std::string_view>({"string", "integer", "list"});
}

/// Every document has these, and nothing can set them.
constexpr auto built_in_fields =
    std::to_array<std::string_view>({"family", "subproduct", "speaker", "role", "source", "file_type"});

/// A field of metadata that is filled for every document: by its patterns if it has any, else by the model.
struct FieldDeclaration {
    std::string name;
    std::string description;
    FieldType type = FieldType::string;
    bool is_multiple = false;  ///< Its values are a list: always for `list`, and on request for `integer`.
    bool is_lowercase = false;
    std::vector<std::string> allowed;  ///< Empty where any value is.
    std::string path_pattern;
    std::string text_pattern;

    [[nodiscard]] bool is_for_model() const { return path_pattern.empty() && text_pattern.empty(); }
};

struct MetadataSettings {
    std::vector<FieldDeclaration> fields;
    std::size_t opening_characters = 0;
};

}  // namespace recount
