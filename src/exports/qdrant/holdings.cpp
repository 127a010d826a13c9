#include "exports/qdrant/holdings.hpp"

#include <ranges>

#include <fmt/format.h>

namespace recount {
namespace {

constexpr std::size_t editions_per_removal = 500;
constexpr std::size_t version_length = 12;
constexpr std::size_t contents_length = 26;

Json matching(std::string_view path, std::string_view how, const Json& value) {
    return Json::object({{"key", path}, {"match", Json::object({{how, value}})}});
}

/// Every removal has this filter, so none reaches the points of others.
Json own_points(std::string_view mark, const std::optional<Json>& condition = std::nullopt) {
    Json conditions = Json::array({matching(store_path, "value", mark)});
    return Json::object({{"must", condition ? conditions.push(*condition) : conditions}});
}

std::size_t number_in(JsonValue label, std::string_view key) {
    return static_cast<std::size_t>(label[key].integer().value_or(0));
}

Holdings read_every_point(Collection& collection, std::string_view mark) {
    Holdings holdings;
    collection.scroll(own_points(mark), label_key, [&](JsonValue label) {
        Holding& holding = holdings[label["edition"].scalar()];
        holding.document = label["document"].text();
        holding.indexes.insert(number_in(label, "index"));
        if (holding.indexes.size() == number_in(label, "total")) {
            holding.is_whole = true;
            holding.indexes.clear();
        }
    });
    return holdings;
}

}  // namespace

std::string edition_name(const Digest& version, const Digest& contents) {
    return version.abbreviated(version_length) + contents.abbreviated(contents_length);
}

bool is_same_version(std::string_view edition, std::string_view other) {
    return edition.substr(0, version_length) == other.substr(0, version_length);
}

Json point_label(std::string_view mark, const Edition& edition, std::size_t index) {
    return Json::object({{"store", mark},
                         {"document", edition.document},
                         {"edition", edition.name},
                         {"index", index},
                         {"total", edition.total}});
}

std::string point_id(const Edition& edition, std::size_t index) {
    const std::string hex = hash_fields({edition.name, fmt::to_string(index)}).hex();
    return fmt::format("{}-{}-8{}-8{}-{}", hex.substr(0, 8), hex.substr(8, 4), hex.substr(12, 3),
                       hex.substr(15, 3), hex.substr(18, 12));
}

Holdings find_holdings(Collection& collection, std::string_view mark) {
    Holdings holdings;
    std::size_t expected = 0;
    collection.scroll(own_points(mark, matching(index_path, "value", 0)), label_key, [&](JsonValue label) {
        holdings[label["edition"].scalar()] = {.document = label["document"].scalar(), .is_whole = true};
        expected += number_in(label, "total");
    });
    // More points are from an export that broke off, and fewer mean that somebody deleted some.
    return collection.count(own_points(mark)) == expected ? std::move(holdings)
                                                          : read_every_point(collection, mark);
}

std::size_t count_points_of_other_stores(Collection& collection, std::string_view mark) {
    return collection.count(
        Json::object({{"must", Json::array({matching(store_path, "except", Json::array({mark}))})}}));
}

void remove_editions(Collection& collection, std::string_view mark, std::span<const std::string> names) {
    for (const auto some : names | std::views::chunk(editions_per_removal)) {
        collection.remove(
            own_points(mark, matching(edition_path, "any", Json::array_of(some, std::identity()))));
    }
}

}  // namespace recount
