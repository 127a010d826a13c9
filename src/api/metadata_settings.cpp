#include "api/metadata_settings.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>
#include <re2/re2.h>
#include <yaml-cpp/yaml.h>

#include "base/error.hpp"
#include "base/text.hpp"
#include "base/word_lists.hpp"
#include "domain/names.hpp"

namespace recount {
namespace {

constexpr std::size_t most_fields = 64;

constexpr unsigned char financial_file[] = {
#embed "data/financial_fields.yaml"
};

/// What one declaration says, read with errors that name its field.
class DeclarationReader {
public:
    explicit DeclarationReader(std::string_view name) { field_.name = trim(name); }

    FieldDeclaration read(const YAML::Node& entry) {
        check_name();
        if (entry.IsMap()) {
            for (const auto& member : entry) {
                if (!member.second.IsNull()) {
                    take(ascii_lower(trim(member.first.Scalar())), member.second);
                }
            }
        } else if (!entry.IsNull()) {
            take("description", entry);
        }
        settle_type();
        return field_;
    }

private:
    [[noreturn]] void refuse(std::string_view problem, std::string next_step = {}) const {
        fail(ErrorCode::usage, fmt::format("The field \"{}\" {} ({}).", field_.name, problem, fields_key),
             std::move(next_step));
    }

    void check_name() const {
        if (field_.name.empty()) {
            fail(ErrorCode::usage, fmt::format("Each entry of {} needs a name.", fields_key));
        }
        if (field_.name.find_first_of("=<>") != std::string::npos) {
            refuse("has =, < or > in its name, which --where could not read");
        }
        if (std::ranges::contains(built_in_fields, fold_case(field_.name))) {
            refuse("is one that every document has", "Choose another name.");
        }
    }

    void take(const std::string& key, const YAML::Node& value) {
        if (key == "description") {
            field_.description = one_line(text(key, value));
        } else if (key == "type") {
            field_.type = type(text(key, value));
        } else if (key == "values") {
            take_values(value);
        } else if (key == "multiple" || key == "lowercase") {
            (key == "multiple" ? field_.is_multiple : field_.is_lowercase) = flag(key, value);
        } else if (key == "path_pattern" || key == "text_pattern") {
            (key == "path_pattern" ? field_.path_pattern : field_.text_pattern) = pattern(key, value);
        } else if (key != "name") {
            refuse(fmt::format("cannot have \"{}\"", key),
                   "Choose from: name, description, type, values, multiple, lowercase, path_pattern, "
                   "text_pattern.");
        }
    }

    [[nodiscard]] std::string text(std::string_view key, const YAML::Node& value) const {
        if (!value.IsScalar()) {
            refuse(fmt::format("must have a text as its {}", key), "Put it in single quotes.");
        }
        return value.Scalar();
    }

    [[nodiscard]] bool flag(std::string_view key, const YAML::Node& value) const {
        bool is_set = false;
        if (!YAML::convert<bool>::decode(value, is_set)) {
            refuse(fmt::format("must have true or false for {}", key));
        }
        return is_set;
    }

    [[nodiscard]] FieldType type(std::string_view name) const {
        const auto known = from_name<FieldType>(ascii_lower(trim(name)));
        if (!known) {
            refuse(fmt::format("cannot have the type \"{}\"", name),
                   fmt::format("Choose from: {}.", join(all_names<FieldType>(), ", ")));
        }
        return *known;
    }

    [[nodiscard]] std::string pattern(std::string_view key, const YAML::Node& value) const {
        // A block scalar ends in a line break that nobody means to match.
        std::string written = text(key, value);
        written.erase(written.find_last_not_of('\n') + 1);
        if (const RE2 compiled(written, RE2::Quiet); !compiled.ok()) {
            refuse(fmt::format("has a {} that cannot be read: {}", key, compiled.error()),
                   "It is a regular expression in RE2's syntax.");
        }
        return written;
    }

    void take_values(const YAML::Node& values) {
        if (!values.IsSequence()) {
            refuse("must have a list as its values", "Write them as in [draft, final].");
        }
        for (const YAML::Node& value : values) {
            field_.allowed.push_back(one_line(text("values", value)));
        }
    }

    void settle_type() {
        if (field_.type == FieldType::integer) {
            for (std::string& value : field_.allowed) {
                const auto number = parse_integer(value);
                if (!number) {
                    refuse(fmt::format("is an integer, so it cannot allow \"{}\"", value));
                }
                value = std::to_string(*number);
            }
        } else if (field_.is_multiple || field_.type == FieldType::list) {
            field_.type = FieldType::list;
            field_.is_multiple = true;
        }
    }

    FieldDeclaration field_;
};

std::string name_in(const YAML::Node& entry) {
    if (!entry.IsMap()) {
        fail(ErrorCode::usage, fmt::format("Each entry of {} is a map, with at least a name.", fields_key));
    }
    const auto found = std::find_if(entry.begin(), entry.end(), [](const auto& member) {
        return ascii_lower(trim(member.first.Scalar())) == "name";
    });
    return found == entry.end() ? "" : found->second.Scalar();
}

/// A list of declarations, or a map from each name to the rest.
std::vector<FieldDeclaration> read_declarations(const std::string& yaml) {
    const Result<YAML::Node> entries = attempt([&] { return YAML::Load(yaml); });
    if (!entries || entries->IsScalar()) {
        fail(ErrorCode::usage,
             fmt::format("{} must be a list, as in [{{name: client}}, {{name: year, type: integer}}].",
                         fields_key));
    }
    std::vector<FieldDeclaration> fields;
    std::set<std::string> keys;
    for (const auto& entry : *entries) {
        fields.push_back(entries->IsMap() ? DeclarationReader(entry.first.Scalar()).read(entry.second)
                                          : DeclarationReader(name_in(entry)).read(entry));
        if (!keys.insert(fold_case(fields.back().name)).second) {
            fail(ErrorCode::usage, fmt::format("{} has \"{}\" twice.", fields_key, fields.back().name));
        }
        if (fields.size() > most_fields) {
            fail(ErrorCode::usage, fmt::format("{} can have at most {} fields.", fields_key, most_fields));
        }
    }
    return fields;
}

}  // namespace

MetadataSettings metadata_settings_of(const Settings& settings) {
    std::vector<FieldDeclaration> fields;
    if (settings.text("metadata.preset") == "financial") {
        fields = read_declarations(std::string(as_text(financial_file)));
    } else if (settings.text(fields_key).empty()) {
        return {};
    }
    for (FieldDeclaration& field : read_declarations(settings.text(fields_key))) {
        std::erase_if(fields, [&](const FieldDeclaration& other) {
            return fold_case(other.name) == fold_case(field.name);
        });
        fields.push_back(std::move(field));
    }
    return {.fields = std::move(fields),
            .opening_characters = settings.number("metadata.opening_characters")};
}

}  // namespace recount
