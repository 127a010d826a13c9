#include "base/time.hpp"
#include "harness.hpp"

void recount::fuzz::run(std::string_view bytes) {
    if (const std::optional<Time> time = parse_time(bytes)) {
        expect(parse_time(to_rfc3339(*time)) == time, "a time that is written out reads back the same");
    }
}
