#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <span>
#include <string>
#include <string_view>

namespace recount {

struct Setting {
    std::string_view key;
    std::string_view default_value;
    /// Empty for any text; else the allowed words, as "a|b", or the range of a whole number, as "1..100".
    std::string_view allowed;
    std::string_view help;
};

[[nodiscard]] std::span<const Setting> all_settings();

/// The defaults, then a file, then `--set`. An unknown key or a wrong value fails with `ErrorCode::usage`.
class Settings {
public:
    Settings();

    /// Nested keys and dotted keys are the same.
    void read_yaml(const std::filesystem::path& file);
    /// "key=value".
    void assign(std::string_view assignment);

    [[nodiscard]] const std::string& text(std::string_view key) const;
    [[nodiscard]] std::uint64_t number(std::string_view key) const;

    /// `origin` is for the error.
    void set(std::string_view key, std::string_view value, std::string_view origin);

private:
    std::map<std::string_view, std::string> values_;
};

}  // namespace recount
