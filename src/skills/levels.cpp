#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "skills/scoring.hpp"

namespace recount {
namespace {

constexpr int several = 3;
constexpr int days_of_months = 60;
constexpr int days_of_a_year = 365;

std::string count_of(std::int64_t number, std::string_view noun) {
    return fmt::format("{} {}{}", number, noun, number == 1 ? "" : "s");
}

std::string types_of(const Measures& measures) {
    std::vector<std::string> types;
    for (std::size_t type = 0; type < measures.by_type.size(); ++type) {
        if (measures.by_type.at(type) > 0) {
            types.push_back(fmt::format("{} {}", measures.by_type.at(type),
                                        replace_all(name_of(static_cast<EvidenceType>(type)), "_", "-")));
        }
    }
    return join(types, ", ");
}

}  // namespace

int level_by_rules(const Measures& measures) {
    const double work = measures.hands_on_points;
    if (work >= 30 && measures.hands_on_documents >= 15 && measures.hands_on_months >= 12 &&
        measures.hands_on_days >= 2 * days_of_a_year && measures.leading_occasions >= several) {
        return 5;
    }
    if (work >= 8 && measures.hands_on_documents >= 5 && measures.hands_on_months >= 4) {
        return 4;
    }
    if (work >= 3) {
        return 3;
    }
    if (work + (measures.study_points / 3) >= 0.75) {
        return 2;
    }
    return work + measures.study_points > 0 || measures.talk_points >= 0.1 ? 1 : 0;
}

Cap cap_of(const Measures& measures) {
    if (measures.hands_on_documents == 0 && measures.study_points == 0) {
        return {.level = 1, .reason = "Mentions, plans and self-description alone never pass level 1."};
    }
    if (measures.hands_on_documents == 0) {
        return {.level = 2, .reason = "Watching, reading and asking alone never pass level 2."};
    }
    if (measures.hands_on_documents < several || measures.hands_on_months < several ||
        measures.hands_on_days < days_of_months) {
        return {.level = 3,
                .reason = "Level 4 needs hands-on work in at least three documents and three months."};
    }
    if (measures.hands_on_days < days_of_a_year) {
        return {.level = 4, .reason = "Level 5 needs hands-on work over at least a year."};
    }
    return {.level = 5};
}

std::vector<std::string> reasons_for(const Measures& measures, int level) {
    std::vector<std::string> reasons = {fmt::format("{} in {}: {}.", count_of(measures.records, "record"),
                                                    count_of(measures.documents, "document"),
                                                    types_of(measures))};
    if (measures.hands_on_documents > 0) {
        reasons.push_back(fmt::format("Hands-on work is in {}, from {}.",
                                      count_of(measures.hands_on_documents, "document"),
                                      count_of(measures.hands_on_months, "calendar month")));
    }
    if (Cap cap = cap_of(measures);
        !cap.reason.empty() && (cap.level == level || measures.hands_on_documents == 0)) {
        reasons.push_back(std::move(cap.reason));
    }
    return reasons;
}

}  // namespace recount
