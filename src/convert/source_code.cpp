#include <algorithm>
#include <array>
#include <string>

#include "base/text.hpp"
#include "base/word_lists.hpp"
#include "convert/formats.hpp"
#include "convert/text_input.hpp"

namespace recount {
namespace {

// NOLINTNEXTLINE(*-avoid-c-arrays): the file gives the size.
constexpr unsigned char language_file[] = {
#embed "data/languages.txt"
};

/// "python" for "#!/usr/bin/env python3.12"; empty where there is no such line.
std::string_view interpreter(std::string_view head) {
    if (!head.starts_with("#!")) {
        return {};
    }
    for (const std::string_view word : split(trim(head.substr(2, head.find('\n') - 2)), ' ')) {
        if (const std::string_view name = file_name(word); !name.empty() && name != "env" && name[0] != '-') {
            return name.substr(0, name.find_last_not_of("0123456789.") + 1);
        }
    }
    return {};
}

/// Empty for a file that is not source code.
std::string_view language_of(std::string_view path, std::string_view head) {
    static const auto languages = read_word_lists(as_text(language_file));
    for (const std::string& key :
         {ascii_lower(file_name(path)), "*." + file_extension(path), "!" + std::string(interpreter(head))}) {
        if (const auto found = languages.find(key); found != languages.end()) {
            return found->second;
        }
    }
    return {};
}

bool is_vendored(std::string_view path) {
    constexpr auto folders = std::to_array<std::string_view>(
        {"vendor", "vendors", "vendored", "_vendor", "third_party", "third-party", "thirdparty", "3rdparty",
         "3rd_party", "extern", "node_modules", "bower_components", "site-packages", "dist-packages",
         "pods"});
    const std::string lower = ascii_lower(path);
    return file_stem(lower).ends_with(".min") ||
           std::ranges::any_of(split(lower, '/'),
                               [&](std::string_view name) { return std::ranges::contains(folders, name); });
}

Match recognise_source_code(const Probe& probe) {
    // Extensions are shared: ".ts" is also video.
    const bool is_code = !language_of(probe.name, probe.head).empty() && looks_like_text(probe.head);
    return is_code ? Match::by_name : Match::none;
}

void convert_source_code(const Input& input, Draft& draft) {
    const std::string_view language = language_of(input.name, input.bytes.peek(Probe::head_bytes));
    draft.description().metadata["language"] = {.values = {std::string(language)}};
    draft.description().author = is_vendored(input.name) ? Role::other : Role::owner;

    TextInput text(input, draft);
    std::string code;
    for (std::string_view line = text.read_line(); !line.empty(); line = text.read_line()) {
        code += line;
        if (code.size() >= Draft::part_bytes) {
            draft.code(code, language);
            code.clear();
        }
    }
    draft.code(code, language);
}

}  // namespace

const Converter source_code_converter{
    .name = "code", .version = 1, .recognise = recognise_source_code, .convert = convert_source_code};

}  // namespace recount
