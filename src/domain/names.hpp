#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace recount {

// An enumeration that is stored or shown has a function `names_of(Enum)` beside it, which lists its names in
// the order of its values. The store holds the names, so values may be reordered.

template <typename Enum>
[[nodiscard]] constexpr std::string_view name_of(Enum value) {
    return names_of(value).at(std::to_underlying(value));
}

template <typename Enum>
[[nodiscard]] constexpr std::optional<Enum> from_name(std::string_view name) {
    const auto names = names_of(Enum{});
    const auto found = std::ranges::find(names, name);
    return found == names.end() ? std::nullopt : std::optional(static_cast<Enum>(found - names.begin()));
}

template <typename Enum>
[[nodiscard]] std::vector<std::string> all_names() {
    const auto names = names_of(Enum{});
    return {names.begin(), names.end()};
}

}  // namespace recount
