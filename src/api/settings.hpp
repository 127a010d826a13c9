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
    /// Empty for any text; else the allowed words, as "a|b" or for a list of them "[a|b]", or the range of a
    /// whole number, as "1..100".
    std::string_view allowed;
    std::string_view help;
};

/// Any extension may follow it. Those that `all_settings` has stand for the rest.
constexpr std::string_view order_prefix = "convert.order.";
/// Its value is a list of maps, kept as YAML.
constexpr std::string_view lanes_key = "backend.extraction_backends";
/// Likewise.
constexpr std::string_view fields_key = "metadata.fields";

[[nodiscard]] std::span<const Setting> all_settings();
/// `origin` is for the error, which has `ErrorCode::usage`.
[[nodiscard]] const Setting& find_setting(std::string_view key, std::string_view origin);

/// The defaults, then a file, then `--set`. An unknown key or a wrong value fails with `ErrorCode::usage`.
class Settings {
public:
    Settings();

    /// Nested keys and dotted keys are the same.
    void read_yaml(const std::filesystem::path& file);
    /// The one that was read, if any.
    [[nodiscard]] const std::filesystem::path& file() const { return file_; }
    /// "key=value".
    void assign(std::string_view assignment);

    using Values = std::map<std::string, std::string, std::less<>>;

    /// A list's items are parted by commas.
    [[nodiscard]] const Values& values() const { return values_; }
    [[nodiscard]] const std::string& text(std::string_view key) const;
    [[nodiscard]] std::uint64_t number(std::string_view key) const;

    /// `origin` is for the error.
    void set(std::string_view key, std::string_view value, std::string_view origin);

private:
    Values values_;
    std::filesystem::path file_;
};

}  // namespace recount
