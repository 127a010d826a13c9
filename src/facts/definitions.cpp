#include "facts/definitions.hpp"

#include <fmt/format.h>

#include "base/error.hpp"
#include "base/text.hpp"

namespace recount {

void read_definitions(std::string_view text, std::string_view file,
                      const std::function<void(std::string_view)>& read) {
    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    text.remove_prefix(text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
    std::vector<std::pair<std::size_t, std::string>> definitions;
    std::size_t number = 0;
    for (const std::string_view line : split(text, '\n')) {
        ++number;
        if (trim(line).empty() || trim(line).starts_with('#')) {
            continue;
        }
        if (!is_space(line.front()) || definitions.empty()) {
            definitions.emplace_back(number, "");
        }
        definitions.back().second.append(" ").append(line);
    }
    for (const auto& [start, definition] : definitions) {
        try {
            read(one_line(definition));
        } catch (const Failure& failure) {
            const Error& error = failure.error();
            fail(error.code, fmt::format("Line {} of {}: {}", start, file, error.problem), error.next_step);
        }
    }
}

}  // namespace recount
