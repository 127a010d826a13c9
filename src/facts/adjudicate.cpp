#include "facts/adjudicate.hpp"

#include <algorithm>
#include <cstring>

#include "base/text.hpp"
#include "facts/episode.hpp"

namespace recount {
namespace {

using facts::Episode;
using facts::key_of;

constexpr std::size_t id_length = 16;

/// Gives it the predicate's own name and direction.
Predicate normalise(Testimony& testimony, const Predicates& predicates) {
    Predicates::Meaning meaning = predicates.find(testimony.predicate);
    if (meaning.is_inverse && testimony.object.key) {
        std::swap(testimony.subject, testimony.object);
    }
    testimony.predicate = meaning.predicate.name;
    return std::move(meaning.predicate);
}

/// "I quit my job" and "I quit the bakery" end a relation without naming its object.
bool is_open_ending(const Testimony& testimony, const Predicate& predicate) {
    return !testimony.object.key && testimony.aspect == Aspect::ends && predicate.shape == Shape::one &&
           !predicate.is_of_observations;
}

std::string topic_of(const Testimony& testimony, const Predicate& predicate) {
    if (predicate.shape == Shape::one || predicate.shape == Shape::fixed) {
        return testimony.object.key || is_open_ending(testimony, predicate) ? "relation" : "observation";
    }
    return testimony.topic.empty() || testimony.object.key ? key_of(testimony) : fold_case(testimony.topic);
}

/// Nothing here comes from the order of ingestion: occurrences decide only within one passage.
auto order_of_speaking(const Testimony& one) {
    return std::tuple(one.said.has_value(), one.said.value_or(Time{}).unix_ms, std::string_view(one.document),
                      one.position, one.text, one.occurrence, one.id);
}

/// What an earlier extractor found stands only where today's has found nothing for that value.
void drop_superseded(std::vector<Testimony>& evidence) {
    std::set<std::string> found_today;
    for (const Testimony& testimony : evidence) {
        if (testimony.state == EvidenceState::current && testimony.aspect != Aspect::denies) {
            found_today.insert(key_of(testimony));
        }
    }
    std::erase_if(evidence, [&](const Testimony& testimony) {
        return testimony.state != EvidenceState::current && found_today.contains(key_of(testimony));
    });
}

/// Takes from a testimony the dates that a correction replaces. One with a single bound leaves the other, and
/// what had ended stays ended.
void undate(Testimony& testimony, const Window& correction) {
    Window& window = testimony.window;
    const bool gives_only_start = correction.to.empty() && !correction.from.empty();
    const bool gives_only_end = correction.from.empty() && !correction.to.empty();
    const bool was_open = window.to.empty();
    if (window.kind == TimeKind::effective_period && (gives_only_start || gives_only_end)) {
        (gives_only_start ? window.from : window.to).clear();
    } else if (testimony.aspect == (gives_only_start ? Aspect::ends : Aspect::begins) &&
               (gives_only_start || gives_only_end)) {
        return;
    } else {
        window = {};
    }
    const bool lasts = was_open && testimony.aspect == Aspect::holds;
    if (window.to.empty() && !lasts && testimony.aspect != Aspect::ends &&
        testimony.aspect != Aspect::disputes && (window.empty() || !was_open)) {
        testimony.aspect = Aspect::past;
    }
}

facts::Day day_told_of(const Testimony& testimony) {
    return testimony.window.empty() ? facts::day_said(testimony) : facts::day_reached(testimony);
}

/// Gives each the last object that held before it, of those that have its value, if any, in their name.
void close_open_endings(std::vector<Testimony>& evidence, const Predicate& predicate) {
    for (Testimony& ending : evidence) {
        if (!is_open_ending(ending, predicate)) {
            continue;
        }
        const std::string word = ending.value == predicate.name ? "" : fold_case(ending.value);
        const Testimony* last = nullptr;
        for (const Testimony& one : evidence) {
            const bool held = one.object.key && (one.aspect == Aspect::holds || one.aspect == Aspect::begins);
            const bool is_earlier = std::pair(day_told_of(one), &one) <
                                    std::pair(day_told_of(ending), static_cast<const Testimony*>(&ending));
            if (held && is_earlier && fold_case(one.object.name).contains(word) &&
                (last == nullptr || day_told_of(one) >= day_told_of(*last))) {
                last = &one;
            }
        }
        if (last != nullptr) {
            ending.object = last->object;
        }
    }
    std::erase_if(evidence, [&](const Testimony& one) { return is_open_ending(one, predicate); });
}

void apply_corrections(std::span<Testimony> evidence) {
    for (Testimony& correction : evidence) {
        if (correction.aspect != Aspect::corrects) {
            continue;
        }
        bool is_over = false;
        for (Testimony& other : evidence) {
            if (other.aspect == Aspect::denies || key_of(other) != key_of(correction) ||
                (other.aspect == Aspect::corrects && &other >= &correction)) {
                continue;
            }
            is_over = is_over || other.aspect == Aspect::ends ||
                      (other.window.kind == TimeKind::effective_period && !other.window.to.empty());
            if (!other.window.empty() && facts::overlap(other.window, correction.former)) {
                undate(other, correction.window);
            }
        }
        // To take back a date is not to say that it holds again.
        if (is_over && correction.window.empty()) {
            correction.aspect = Aspect::past;
        }
    }
}

void group_disputes(std::span<Episode> episodes) {
    const auto disputes = [](const auto& pair) { return pair.first->aspect == Aspect::disputes; };
    for (std::size_t one = 0; one < episodes.size(); ++one) {
        if (std::ranges::none_of(episodes[one].stances, disputes)) {
            continue;
        }
        for (std::size_t other = 0; other < episodes.size(); ++other) {
            if (episodes[other].key != episodes[one].key && episodes[other].until >= episodes[one].from &&
                episodes[one].until >= episodes[other].from) {
                facts::make_rivals(episodes, one, other);
            }
        }
    }
}

/// Each side's support stands against the other.
void oppose_rivals(std::span<Episode> episodes) {
    for (Episode& episode : episodes) {
        for (const std::size_t rival : episode.rivals) {
            for (const auto& [testimony, stance] : episodes[rival].stances) {
                if (stance == Stance::supports) {
                    episode.stances.try_emplace(testimony, Stance::contradicts);
                }
            }
        }
    }
}

/// Distinct documents, of which those with the same text count once.
std::int64_t count_sources(const Episode& episode, Stance wanted) {
    std::map<std::string_view, Digest> by_document;
    for (const auto& [testimony, stance] : episode.stances) {
        if (stance == wanted) {
            Digest& text = by_document.try_emplace(testimony->document, testimony->text).first->second;
            text = std::min(text, testimony->text);
        }
    }
    std::set<Digest> texts;
    for (const auto& [document, text] : by_document) {
        texts.insert(text);
    }
    return std::ssize(texts);
}

Finding finding_of(const Episode& episode, const Predicate& predicate, int ordinal) {
    Finding finding;
    std::vector<const Testimony*> support;
    for (const auto& [testimony, stance] : episode.stances) {
        finding.links.push_back({.evidence = testimony->id, .stance = stance});
        if (stance == Stance::supports) {
            support.push_back(testimony);
        }
    }
    std::ranges::sort(finding.links);
    const Testimony& first = *support.at(0);
    const Digest identity = hash_fields(
        {first.subject.id, predicate.name, topic_of(first, predicate), episode.key, std::to_string(ordinal)});
    finding.fact = {
        .id = "fct_" + identity.abbreviated(id_length),
        .subject = first.subject,
        .predicate = predicate.name,
        .object = first.object,
        .value = first.value,
        .phrase = first.object.key ? predicate.wording : first.phrase,
        .is_mutual = predicate.is_mutual && first.object.key,
        .is_by_model = std::ranges::any_of(support, &Testimony::is_by_model),
        .is_doubted = std::ranges::all_of(
            support, [](const Testimony* testimony) { return testimony->state == EvidenceState::doubted; }),
        .belief = {.is_believed = true,
                   .valid_from = episode.from,
                   .valid_to = episode.to,
                   .until = episode.until,
                   .support = count_sources(episode, Stance::supports),
                   .against = count_sources(episode, Stance::contradicts)},
    };
    return finding;
}

}  // namespace

SlotId slot_of(Testimony testimony, const Predicates& predicates) {
    const Predicate predicate = normalise(testimony, predicates);
    const Digest digest = hash_fields({predicate.name, topic_of(testimony, predicate), testimony.subject.id});
    SlotId slot;
    std::memcpy(&slot.value, digest.data.data(), sizeof slot.value);
    return slot;
}

std::vector<Finding> adjudicate(std::vector<Testimony> evidence, const Predicates& predicates) {
    // A merge can join the two ends of a relation.
    std::erase_if(evidence, [](const Testimony& one) { return one.subject.key == one.object.key; });
    Predicate predicate;
    for (Testimony& testimony : evidence) {
        predicate = normalise(testimony, predicates);
    }
    std::ranges::sort(evidence, {}, order_of_speaking);
    close_open_endings(evidence, predicate);
    drop_superseded(evidence);
    apply_corrections(evidence);
    const bool is_state = predicate.shape == Shape::many || predicate.shape == Shape::one;
    std::vector<Episode> episodes = is_state ? facts::episodes_of_state(evidence, predicate.shape)
                                             : facts::episodes_of_events(evidence, predicate.shape);
    group_disputes(episodes);
    oppose_rivals(episodes);

    std::vector<Finding> findings;
    findings.reserve(episodes.size());
    std::map<std::string_view, int> ordinals;
    for (const Episode& episode : episodes) {
        findings.push_back(finding_of(episode, predicate, ordinals[episode.key]++));
    }
    for (std::size_t index = 0; index < episodes.size(); ++index) {
        std::vector<std::string>& rivals = findings[index].fact.belief.rivals;
        for (const std::size_t rival : episodes[index].rivals) {
            rivals.push_back(findings[rival].fact.id);
        }
        std::ranges::sort(rivals);
    }
    return findings;
}

}  // namespace recount
