#include <algorithm>
#include <cmath>
#include <ranges>
#include <set>

#include "skills/scoring.hpp"

namespace recount {
namespace {

constexpr std::int64_t day_ms = 86'400'000;

enum class Sort : std::uint8_t { hands_on, study, talk };

struct Worth {
    Sort sort = Sort::talk;
    double points = 0;
    bool leads = false;
};

Worth worth_of(const Sighting& sighting) {
    using enum Sort;
    // In the order of EvidenceType.
    constexpr auto by_type = std::to_array<Worth>({{hands_on, 1.0},
                                                   {hands_on, 1.0},
                                                   {hands_on, 1.1, true},
                                                   {hands_on, 0.8, true},
                                                   {hands_on, 1.2, true},
                                                   {hands_on, 0.8, true},
                                                   {hands_on, 0.7},
                                                   {talk, 0.1},
                                                   {study, 0.25},
                                                   {study, 0.35},
                                                   {talk, 0.08},
                                                   {talk, 0.3}});
    Worth worth = by_type.at(std::to_underlying(sighting.type));
    if (worth.sort == hands_on && sighting.confidence < firm_confidence) {
        worth = {.sort = study, .points = 0.3};
    }
    worth.points *= sighting.confidence;
    return worth;
}

std::int64_t day_of(const Sighting& sighting) {
    return sighting.time ? sighting.time->unix_ms / day_ms : 0;
}

/// Leaves one of each record, and gives all records of one text to one document.
void drop_copies(std::vector<Sighting>& sightings) {
    std::ranges::sort(sightings, {}, [](const Sighting& one) {
        return std::tuple(one.text, one.start, one.type, -one.confidence, day_of(one), one.document);
    });
    for (const auto text :
         sightings | std::views::chunk_by([](auto& a, auto& b) { return a.text == b.text; })) {
        const DocumentId document = std::ranges::min(text | std::views::transform(&Sighting::document));
        for (Sighting& sighting : text) {
            sighting.document = document;
        }
    }
    const auto place = [](const Sighting& one) { return std::pair(one.text, one.start); };
    sightings.erase(std::ranges::unique(sightings, {}, place).begin(), sightings.end());
}

void count_records(std::span<const Sighting> sightings, Measures& measures) {
    measures.records = std::ssize(sightings);
    for (const Sighting& sighting : sightings) {
        measures.has_model_records = measures.has_model_records || sighting.is_by_model;
        ++measures.by_type.at(std::to_underlying(sighting.type));
        if (sighting.time && (!measures.first || sighting.time->unix_ms < measures.first->unix_ms)) {
            measures.first = sighting.time;
        }
        if (sighting.time && (!measures.last || sighting.time->unix_ms > measures.last->unix_ms)) {
            measures.last = sighting.time;
        }
    }
}

/// Sums in thousandths, so that the order of the terms cannot show in the result.
class Totals {
public:
    void add_occasion(std::span<const Sighting> occasion) {
        const Sighting& best = *std::ranges::min_element(occasion, {}, [](const Sighting& one) {
            const Worth worth = worth_of(one);
            return std::tuple(worth.sort, -worth.points, one.type);
        });
        const Worth worth = worth_of(best);
        points_.at(std::to_underlying(worth.sort)) += std::lround(worth.points * 1000);
        certainty_ += std::lround(best.confidence * 1000);
        ++occasions_;
        leading_ += worth.leads ? 1 : 0;
        documents_ += std::exchange(document_, best.document) != best.document ? 1 : 0;
        if (worth.sort == Sort::hands_on) {
            hands_on_documents_ += std::exchange(hands_on_document_, best.document) != best.document ? 1 : 0;
            if (best.time) {
                days_.insert(day_of(best));
            }
        }
    }

    void write(Measures& measures) const {
        measures.hands_on_points = static_cast<double>(points_[0]) / 1000;
        measures.study_points = static_cast<double>(points_[1]) / 1000;
        measures.talk_points = static_cast<double>(points_[2]) / 1000;
        measures.documents = documents_;
        measures.hands_on_documents = hands_on_documents_;
        measures.leading_occasions = leading_;
        std::set<std::pair<int, int>> months;
        for (const std::int64_t day : days_) {
            const CivilTime civil = to_civil({.unix_ms = day * day_ms});
            months.emplace(civil.year, civil.month);
        }
        measures.hands_on_months = std::ssize(months);
        measures.hands_on_days = days_.empty() ? 0 : *days_.rbegin() - *days_.begin();
        // It starts from how sure the extractor was, and each further occasion removes some of the doubt.
        const auto count = static_cast<double>(std::max<std::int64_t>(occasions_, 1));
        const double doubt = 1 - (0.6 * static_cast<double>(certainty_) / 1000 / count);
        measures.confidence = std::min(0.99, std::round(100 * (1 - std::pow(doubt, std::sqrt(count)))) / 100);
    }

private:
    std::array<std::int64_t, 3> points_{};
    std::int64_t certainty_ = 0;
    std::int64_t occasions_ = 0;
    std::int64_t leading_ = 0;
    std::int64_t documents_ = 0;
    std::int64_t hands_on_documents_ = 0;
    DocumentId document_;
    DocumentId hands_on_document_;
    std::set<std::int64_t> days_;
};

}  // namespace

Measures measure(std::vector<Sighting> sightings) {
    drop_copies(sightings);
    Measures measures;
    count_records(sightings, measures);
    const auto occasion_of = [](const Sighting& one) { return std::pair(one.document, day_of(one)); };
    std::ranges::sort(sightings, {}, occasion_of);
    Totals totals;
    for (const auto occasion : sightings | std::views::chunk_by([&](auto& a, auto& b) {
                                   return occasion_of(a) == occasion_of(b);
                               })) {
        totals.add_occasion(occasion);
    }
    totals.write(measures);
    return measures;
}

}  // namespace recount
