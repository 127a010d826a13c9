#include "skills/rules/code.hpp"

#include <algorithm>
#include <array>
#include <optional>

#include "base/markdown.hpp"
#include "base/text.hpp"
#include "base/word_lists.hpp"

namespace recount::skills {
namespace {

constexpr unsigned char language_file[] = {
#embed "data/languages.txt"
};

constexpr double own_code = 0.8;
constexpr double own_import = 0.7;
constexpr double weak_in_code = 0.35;
constexpr std::size_t max_libraries = 4;
/// Nobody types a longer line.
constexpr std::size_t max_line_bytes = 240;

constexpr auto comment_marks = std::to_array<std::string_view>(
    {"//", "/*", "*", "# ", "##", "#!", "--", ";", "%", "\"", "'", "<!--", "```"});
constexpr auto import_words =
    std::to_array<std::string_view>({"import ", "from ", "#include", "#import", "use ", "using ",
                                     "extern crate ", "require ", "library(", "@import ", "} from "});
constexpr auto definition_words =
    std::to_array<std::string_view>({"def ", "class ", "fn ", "pub ", "func ", "function ", "struct ",
                                     "export ", "public ", "impl", "fun ", "async "});

bool starts_with_any(std::string_view line, std::span<const std::string_view> starts) {
    return std::ranges::any_of(starts, [&](std::string_view start) { return line.starts_with(start); });
}

/// What a line imports, with whatever follows the name. Empty for any other line.
std::string_view imported_by(std::string_view line, std::string_view language) {
    if (const std::size_t call = line.find("= require("); call != std::string_view::npos) {
        line.remove_prefix(call);
    } else if (const auto* const word = std::ranges::find_if(
                   import_words, [&](std::string_view start) { return line.starts_with(start); });
               word != import_words.end()) {
        // A docstring's line may begin with "from" too.
        line = *word == "from " && !line.contains(" import ") ? "" : line.substr(word->size());
    } else if (language != "go" || !line.ends_with('"') || line.contains('=')) {
        return {};
    }
    const std::size_t quote = line.find_first_of("\"'<");
    return trim(quote == std::string_view::npos ? line : line.substr(quote + 1));
}

/// By the longest known start of the name: "boost/asio.hpp" is Boost.
std::optional<SkillIndex> library_of(std::string_view imported, const Catalogue& catalogue) {
    std::string name = ascii_lower(imported.substr(0, imported.find_first_of(" \"'>;,(){")));
    while (!name.empty()) {
        if (const auto found = catalogue.by_import.find(name); found != catalogue.by_import.end()) {
            return found->second;
        }
        const std::size_t cut = name.find_last_of("./:\\");
        name.resize(cut == std::string::npos ? 0 : cut);
    }
    return std::nullopt;
}

/// How well a line stands for its passage. 0 for a comment, a lone brace or a line of prose.
int merit_of(std::string_view line, bool is_indented) {
    if (line.size() < 8 || line.size() > max_line_bytes || starts_with_any(line, comment_marks)) {
        return 0;
    }
    if (starts_with_any(line, definition_words)) {
        return 5;
    }
    if (line.find_first_of("(={;<$") == std::string_view::npos) {
        return line.ends_with('.') ? 0 : 1;
    }
    return starts_with_any(line, import_words) ? 2 : !is_indented && line.contains('(') ? 4 : 3;
}

template <typename Visit>
void for_each_line(std::string_view text, Span stretch, Visit visit) {
    text = text.substr(0, stretch.end);
    for (std::size_t offset = stretch.start; offset < stretch.end;) {
        const std::string_view whole = next_line(text, offset);
        if (const std::string_view line = trim(whole); !line.empty()) {
            const auto start = static_cast<std::size_t>(line.data() - text.data());
            visit(line, Span{start, start + line.size()}, line.data() != whole.data());
        }
    }
}

std::optional<Span> best_line(std::string_view text, Span code) {
    std::optional<Span> best;
    int best_merit = 0;
    for_each_line(text, code, [&](std::string_view line, Span span, bool is_indented) {
        if (const int merit = merit_of(line, is_indented); merit > best_merit) {
            best = span;
            best_merit = merit;
        }
    });
    return best;
}

}  // namespace

std::string_view language_of_file(const OwnText& passage) {
    static const auto languages = read_word_lists(as_text(language_file));
    for (const std::string& key : {ascii_lower(file_name(passage.file_name)), "*." + passage.file_type}) {
        if (const auto found = languages.find(key); found != languages.end()) {
            return found->second;
        }
    }
    return {};
}

std::vector<Finding> read_code(std::string_view text, Span code, std::string_view language, bool is_own,
                               const Catalogue& catalogue) {
    const auto skill = catalogue.by_language.find(ascii_lower(language));
    if (skill == catalogue.by_language.end() && !language.empty()) {
        return {};  // Data, or a program's output.
    }
    std::vector<Finding> findings;
    if (const auto line = best_line(text, code); line && !language.empty()) {
        findings.push_back({skill->second, is_own ? EvidenceType::implemented : EvidenceType::used,
                            is_own ? own_code : weak_in_code, *line});
    }
    for_each_line(text, code, [&](std::string_view line, Span span, bool /*is_indented*/) {
        if (findings.size() > max_libraries || line.size() > max_line_bytes) {
            return;
        }
        const auto library = library_of(imported_by(line, language), catalogue);
        if (library && !std::ranges::contains(findings, *library, &Finding::skill)) {
            findings.push_back({*library, EvidenceType::used, is_own ? own_import : weak_in_code, span});
        }
    });
    return findings;
}

std::vector<Finding> read_configuration(const OwnText& passage, Span stretch, const Catalogue& catalogue) {
    for (const std::string& key : {ascii_lower(file_name(passage.file_name)), "*." + passage.file_type}) {
        if (const auto found = catalogue.by_file.find(key); found != catalogue.by_file.end()) {
            if (const auto line = best_line(passage.text, stretch)) {
                return {{found->second, EvidenceType::used, weak_in_code, *line}};
            }
        }
    }
    return {};
}

}  // namespace recount::skills
