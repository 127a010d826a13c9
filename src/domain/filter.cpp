#include "domain/filter.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"

namespace recount {

void require_keys(const Filter& filter, std::string_view rows, const std::vector<std::string>& keys) {
    if (filter.after || filter.before) {
        fail(ErrorCode::usage, fmt::format("{} cannot be chosen by date.", rows));
    }
    for (const auto& [key, values] : filter.where) {
        if (!std::ranges::contains(keys, key)) {
            fail(ErrorCode::usage, fmt::format("{} have no field \"{}\".", rows, key),
                 fmt::format("Choose from: {}.", join(keys, ", ")));
        }
    }
}

bool passes(const Filter& filter, const std::function<bool(std::string_view, std::string_view)>& has) {
    return std::ranges::all_of(filter.where, [&](const auto& condition) {
        return std::ranges::any_of(condition.second, [&](const std::string& value) {
            return has(condition.first, fold_case(trim(value)));
        });
    });
}

}  // namespace recount
