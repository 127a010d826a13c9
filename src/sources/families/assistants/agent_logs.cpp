#include "sources/families/assistants/agent_logs.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"

namespace recount::assistants {
namespace {

constexpr std::size_t none = std::string_view::npos;

void append_paragraph(std::string& to, std::string_view text) {
    if (!trim(text).empty()) {
        to.append(to.empty() ? "" : "\n\n").append(trim(text));
    }
}

/// Finds the wrappers of one text, in time linear in its size.
class WrapperFinder {
public:
    explicit WrapperFinder(std::string_view names) : names_(split(names, ' ')) {}

    /// The first wrapper in `text`; empty if there is none.
    std::string_view find(std::string_view text) {
        for (std::size_t at = text.find('<'); at != none; at = text.find('<', at + 1)) {
            const std::string_view tag = text.substr(at + 1, max_name_bytes);
            const auto name = std::ranges::find(names_, tag.substr(0, tag.find_first_of("> \n")));
            if (name == names_.end()) {
                continue;
            }
            const std::string closing = fmt::format("</{}>", *name);
            const std::size_t last = at == 0 ? none : text.find_last_not_of(" \t", at - 1);
            if (last != none && text[last] != '\n' && !text.ends_with(closing)) {
                continue;
            }
            if (const std::size_t end = text.find(closing, at); end != none) {
                return text.substr(at, end + closing.size() - at);
            }
            if (last == none) {
                return text;
            }
            names_.erase(name);
        }
        return {};
    }

private:
    static constexpr std::size_t max_name_bytes = 40;
    std::vector<std::string_view> names_;
};

}  // namespace

bool has_line(const Probe& probe, bool (*test)(JsonValue)) {
    constexpr int lines_to_try = 50;
    if (probe.extension != "jsonl") {
        return false;
    }
    JsonParser parser;
    std::string_view rest = probe.head;
    for (int count = 0; count < lines_to_try && !rest.empty(); ++count) {
        const std::string_view line = rest.substr(0, rest.find('\n'));
        if (test(parser.parse(line).value_or(JsonValue()))) {
            return true;
        }
        rest.remove_prefix(std::min(rest.size(), line.size() + 1));
    }
    return false;
}

std::optional<Plan> plan_beside_logs(const Export& found, ExportFile file, std::string_view logs_folder) {
    const bool is_sign_in = file.path == "auth.json" || file.path == ".credentials.json";
    if ((!is_sign_in && file.kind != "history") ||
        !std::ranges::contains(found.files(logs_folder), "log", &ExportFile::kind)) {
        return std::nullopt;
    }
    return is_sign_in ? Plan::skip("account", std::string(is_private_data))
                      : Plan::skip("history", "It repeats the prompts of sessions, without the replies.");
}

void Prompt::add(std::string_view text, std::string_view wrappers) {
    WrapperFinder finder(wrappers);
    text = trim(text);
    for (std::string_view wrapper = finder.find(text); !wrapper.empty(); wrapper = finder.find(text)) {
        append_paragraph(typed, {text.begin(), wrapper.begin()});
        inject(wrapper);
        text = trim({wrapper.end(), text.end()});
    }
    append_paragraph(typed, text);
}

void Prompt::inject(std::string_view text) {
    append_paragraph(injected, text);
}

std::string session_title(std::string_view folder, std::string_view prompt) {
    constexpr std::size_t max_bytes = 80;
    prompt = trim(prompt);
    prompt = prompt.substr(0, prompt.find('\n'));
    std::string_view start = utf8_prefix(prompt, max_bytes);
    const bool is_cut = start.size() < prompt.size();
    start = is_cut ? start.substr(0, start.rfind(' ')) : start;
    const std::string_view project = folder.substr(folder.find_last_of("/\\") + 1);
    return fmt::format("{}{}{}{}", project, project.empty() || start.empty() ? "" : ": ", start,
                       is_cut ? "…" : "");
}

}  // namespace recount::assistants
