#include "api/settings.hpp"

#include <algorithm>
#include <vector>

#include <fmt/format.h>
#include <yaml-cpp/yaml.h>

#include "base/decode.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "convert/providers/settings.hpp"

namespace recount {
namespace {

/// In dots. It ends a map that holds itself.
constexpr std::ptrdiff_t deepest_key = 3;

/// The extension that an order is for; empty for any other key.
std::string_view type_in(std::string_view key) {
    std::string_view type = key.starts_with(order_prefix) ? key.substr(order_prefix.size()) : "";
    type.remove_prefix(type.starts_with('.') ? 1 : 0);
    return std::ranges::all_of(type, [](char c) { return is_digit(c) || is_ascii_letter(c); }) ? type : "";
}

bool is_list(const Setting& setting) {
    return setting.allowed.starts_with('[');
}

/// Takes "a,b", "[a, b]", "a b" and "a -> b" alike.
std::string checked_list(std::string_view key, std::string_view allowed, std::string_view value,
                         std::string_view origin) {
    std::string spaced = ascii_lower(value);
    std::ranges::replace_if(spaced, [](char c) { return std::string_view(",;[]->\"'").contains(c); }, ' ');
    spaced = one_line(spaced);
    std::vector<std::string> words;
    for (const std::string_view word : split(spaced, ' ')) {
        if (!std::ranges::contains(split(allowed, '|'), word) || std::ranges::contains(words, word)) {
            fail(ErrorCode::usage, fmt::format("{} must list some of {}, each once, not \"{}\" ({}).", key,
                                               replace_all(allowed, "|", ", "), value, origin));
        }
        words.emplace_back(word);
    }
    return join(words, ",");
}

/// The value as it is kept.
std::string checked(const Setting& setting, std::string_view key, std::string_view value,
                    std::string_view origin) {
    const std::string_view allowed = setting.allowed;
    if (allowed.empty()) {
        return std::string(value);
    }
    if (is_list(setting)) {
        return checked_list(key, allowed.substr(1, allowed.size() - 2), value, origin);
    }
    std::string word = ascii_lower(trim(value));
    std::string wanted = "one of " + replace_all(allowed, "|", ", ");
    bool fits = std::ranges::contains(split(allowed, '|'), word);
    if (const std::size_t dots = allowed.find(".."); dots != std::string_view::npos) {
        word.resize(word.size() - (word.ends_with(".0") ? 2 : 0));
        const auto number = parse_integer(word);
        fits = number >= parse_integer(allowed.substr(0, dots)) &&
               number <= parse_integer(allowed.substr(dots + 2));
        wanted = "a whole number from " + replace_all(allowed, "..", " to ");
    }
    if (!fits) {
        fail(ErrorCode::usage,
             fmt::format("{} must be {}, not \"{}\" ({}).", setting.key, wanted, value, origin));
    }
    return word;
}

/// Whether settings lie under it, as under "embedding".
bool is_group(const std::string& key) {
    return key.empty() || std::ranges::any_of(all_settings(), [&](const Setting& setting) {
               return setting.key.starts_with(key + ".");
           });
}

std::string joined_items(const YAML::Node& list) {
    std::string items;
    for (const YAML::Node& item : list) {
        items += (items.empty() ? "" : ", ") + item.as<std::string>("?");
    }
    return items;
}

void read_node(Settings& settings, const YAML::Node& node, const std::string& key, const std::string& file) {
    const std::string origin = fmt::format("{}, line {}", file, node.Mark().line + 1);
    if (key == fields_key && (node.IsMap() || node.IsSequence())) {
        YAML::Emitter line;
        line.SetStringFormat(YAML::DoubleQuoted);
        line << YAML::Flow << node;
        settings.set(key, line.c_str(), origin);
    } else if (node.IsMap() && std::ranges::count(key, '.') < deepest_key) {
        for (const auto& entry : node) {
            const std::string step = ascii_lower(trim(entry.first.Scalar()));
            read_node(settings, entry.second, key.empty() ? step : key + "." + step, file);
        }
    } else if (node.IsSequence() && key == lanes_key) {
        YAML::Emitter line;
        line << YAML::Flow << node;
        settings.set(key, line.c_str(), origin);
    } else if (node.IsNull()) {
        if (!is_group(key)) {
            (void)find_setting(key, file);
        }
    } else if (node.IsScalar() && !is_group(key)) {
        settings.set(key, node.Scalar(), origin);
    } else if (node.IsSequence() && !is_group(key) &&
               (key == "ocr.languages" || is_list(find_setting(key, origin)))) {
        settings.set(key, joined_items(node), origin);
    } else {
        fail(ErrorCode::usage, fmt::format("Each setting takes one value, under its whole key ({}).", origin),
             "Write it as in \"embedding.provider: none\".");
    }
}

}  // namespace

const Setting& find_setting(std::string_view key, std::string_view origin) {
    const auto settings = all_settings();
    const auto found = std::ranges::find_if(settings, [&](const Setting& setting) {
        return setting.key == key || (!type_in(key).empty() && setting.key.starts_with(order_prefix));
    });
    if (found != settings.end()) {
        return *found;
    }
    std::vector<std::string> keys;
    for (const Setting& setting : settings) {
        keys.emplace_back(setting.key);
    }
    const std::string meant = nearest(key, keys);
    fail(ErrorCode::usage, fmt::format("There is no setting \"{}\" ({}).", key, origin),
         (meant.empty() ? "" : fmt::format("Did you mean \"{}\"? ", meant)) +
             "`recount settings` lists them all.");
}

Settings::Settings() {
    for (const Setting& setting : all_settings()) {
        values_.emplace(setting.key, setting.default_value);
    }
}

void Settings::read_yaml(const std::filesystem::path& file) {
    file_ = file;
    try {
        for (const YAML::Node& document : YAML::LoadAll(decode_text(read_file(file)))) {
            read_node(*this, document, "", file);
        }
    } catch (const YAML::Exception& error) {
        fail(
            ErrorCode::usage,
            fmt::format("{} is not valid YAML: {} (line {}).", file.string(), error.msg, error.mark.line + 1),
            "Indent with spaces, not tabs, and put a plain space after each colon.");
    }
}

void Settings::assign(std::string_view assignment) {
    const std::size_t equals = assignment.find('=');
    if (equals == std::string_view::npos) {
        fail(ErrorCode::usage, fmt::format("--set takes key=value, not \"{}\".", assignment));
    }
    set(assignment.substr(0, equals), assignment.substr(equals + 1), "--set");
}

void Settings::set(std::string_view key, std::string_view value, std::string_view origin) {
    std::string name = ascii_lower(trim(key));
    if (const std::string_view type = type_in(name); !type.empty()) {
        name = fmt::format("{}{}", order_prefix, provider_type(type));
    }
    values_[name] = checked(find_setting(name, origin), name, value, origin);
}

const std::string& Settings::text(std::string_view key) const {
    return values_.at(std::string(key));
}

std::uint64_t Settings::number(std::string_view key) const {
    return static_cast<std::uint64_t>(parse_integer(text(key)).value_or(0));
}

}  // namespace recount
