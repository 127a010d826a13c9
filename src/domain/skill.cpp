#include "domain/skill.hpp"

namespace recount {

std::string_view Skill::freshness(Time now) const {
    constexpr std::int64_t day_ms = 86'400'000;
    constexpr auto bounds =
        std::to_array<std::pair<int, std::string_view>>({{90, "active"}, {180, "warming"}, {365, "stale"}});
    for (const auto& [days, name] : bounds) {
        if (last_seen && (now.unix_ms / day_ms) - (last_seen->unix_ms / day_ms) <= days) {
            return name;
        }
    }
    return "historical";
}

}  // namespace recount
