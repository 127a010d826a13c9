// Usage: resolve_names NEW_STORE ENTITIES. Prints the CPU time that a name costs as the store grows tenfold.

#include <ctime>
#include <span>

#include <fmt/format.h>

#include "base/text.hpp"
#include "pipeline/resolver.hpp"

namespace recount {
namespace {

constexpr std::int64_t names_per_commit = 5000;

/// One of 500 first names, and a surname that is nearly always its own.
std::string name_of_person(std::int64_t number) {
    const auto word = [](std::uint64_t seed, int syllables) {
        std::size_t bits = std::hash<std::string>()(std::to_string(seed));
        std::string text;
        for (int count = 0; count < syllables; ++count, bits /= 80) {
            text += {"bdfghjklmnprstvz"[bits % 16], "aeiou"[bits / 16 % 5]};
        }
        text[0] = static_cast<char>(text[0] - 'a' + 'A');
        return text;
    };
    return word(static_cast<std::uint64_t>(number % 500), 3) + " " +
           word(static_cast<std::uint64_t>(number), 5);
}

/// Microseconds for each name of one commit.
double resolve_batch(Store& store, std::int64_t first, std::int64_t step) {
    const std::clock_t start = std::clock();
    auto transaction = store.transaction();
    Resolver resolver(store);
    for (std::int64_t at = 0; at < names_per_commit; ++at) {
        const std::int64_t number = first + (at * step);
        (void)resolver.resolve(
            {.party = {.name = name_of_person(number)}, .document = {1 + (number / 10) + step}});
    }
    transaction.commit();
    return 1e6 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC / names_per_commit;
}

}  // namespace
}  // namespace recount

int main(int count, char** values) {
    using namespace recount;
    const std::span arguments(values, static_cast<std::size_t>(count));
    if (arguments.size() != 3) {
        fmt::println(stderr, "Usage: resolve_names NEW_STORE ENTITIES");
        return 2;
    }
    Store store(StoreAddress::parse(std::string(arguments[1])), Store::Mode::create);
    std::int64_t next_report = 10'000;
    for (std::int64_t size = 0; size < parse_integer(arguments[2]).value_or(0);) {
        const double fresh = resolve_batch(store, size, 1);
        size += names_per_commit;
        if (size >= next_report) {
            fmt::println("{} entities: {:.0f} us a new name, {:.0f} us a known one", size, fresh,
                         resolve_batch(store, 0, size / names_per_commit));
            next_report *= 10;
        }
    }
}
