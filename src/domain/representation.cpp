#include "domain/representation.hpp"

#include <algorithm>

namespace recount {

Location location_at(const std::vector<Mark>& source_map, std::size_t offset) {
    const auto after = std::ranges::upper_bound(source_map, offset, {}, &Mark::start);
    return after == source_map.begin() ? Location{} : std::prev(after)->location;
}

void append(Part& whole, Part next) {
    const std::size_t base = whole.markdown.size();
    whole.markdown += next.markdown;
    for (Mark& mark : next.source_map) {
        mark.start += base;
        whole.source_map.push_back(std::move(mark));
    }
    for (Turn& turn : next.turns) {
        turn.label_start += base;
        turn.span = {.start = turn.span.start + base, .end = turn.span.end + base};
        whole.turns.push_back(std::move(turn));
    }
}

}  // namespace recount
