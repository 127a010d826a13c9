#include "pipeline/document_builder.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace recount {
namespace {

/// The first "2024-03-05" in the name, also written with dots or underscores, or as "20240305".
std::optional<Time> date_in_name(std::string_view name, const Zone& zone) {
    const auto is_digit_at = [&](std::size_t at) { return at < name.size() && is_digit(name[at]); };
    for (std::size_t start = 0; start + 8 <= name.size(); ++start) {
        const std::string_view rest = name.substr(start);
        if ((start > 0 && is_digit_at(start - 1)) || !(rest.starts_with("19") || rest.starts_with("20"))) {
            continue;
        }
        const bool is_separated = std::string_view("-._").contains(rest[4]) && rest[7] == rest[4];
        const std::size_t length = is_separated ? 10 : 8;
        std::string digits(rest.substr(0, length));
        std::erase_if(digits, [](char c) { return !is_digit(c); });
        if (const auto time = digits.size() == 8 && !is_digit_at(start + length) ? parse_time(digits, zone)
                                                                                 : std::nullopt) {
            return time;
        }
    }
    return std::nullopt;
}

std::string opening_words(const Part& part) {
    constexpr std::size_t longest = 70;
    const auto own =
        std::ranges::find_if(part.turns, [](const Turn& turn) { return !is_backstage(turn.speaker.role); });
    const std::string_view text = own == part.turns.end() ? part.markdown : own->span.of(part.markdown);
    std::string words = one_line(utf8_prefix(text, longest * 2));
    if (words.size() <= longest) {
        return words;
    }
    const std::string_view start = utf8_prefix(words, longest);
    return std::string(start.substr(0, start.rfind(' '))) + "…";
}

}  // namespace

DocumentBuilder::DocumentBuilder(DocumentWrite write, std::string name, const Reading& reading,
                                 const ObjectFolder& objects, OutcomeSink& sink)
    : write_(std::move(write)),
      name_(std::move(name)),
      reading_(reading),
      objects_(objects),
      sink_(sink),
      draft_([this](const Description& description, Part part) { add(description, std::move(part)); }) {}

void DocumentBuilder::set_provenance(Provenance made) {
    write_.document.converter = std::move(made.converter);
    write_.passed_over = std::move(made.passed_over);
}

Description DocumentBuilder::with_time(Description description) const {
    if (description.time && description.time_source == TimeSource::front_matter) {
        return description;
    }
    const bool is_record = name_.empty() && write_.succession != Succession::file &&
                           write_.succession != Succession::reconverted;
    if (const auto named = date_in_name(file_name(name_), reading_.convert.zone)) {
        description.time = named;
        description.time_source = TimeSource::file_name;
    } else if (!description.time && write_.modified_ms && !is_record) {
        description.time = reading_.convert.zone.at(*write_.modified_ms);
        description.time_source = TimeSource::modified;
    }
    return description;
}

void DocumentBuilder::add(const Description& description, Part part) {
    if (chunker_) {
        write_.staged_parts.push_back(write_.last_part.hash);
        sink_.put(StagedPart{.document = write_.document.id, .part = std::move(write_.last_part)});
    } else {
        fallback_title_ = name_.empty() ? opening_words(part) : file_stem(name_);
        // Neither a file's name nor its modification time is in the header, so a copy shares all its chunks.
        const Description dated =
            with_time({.time = description.time, .time_source = description.time_source});
        const bool is_stated = dated.time_source != TimeSource::modified;
        chunker_.emplace(DocumentContext{.title = description.title,
                                         .stated_time = is_stated ? dated.time : std::nullopt,
                                         .cuts_by_turn = reading_.cuts_by_turn});
    }
    write_.last_part = pack_part(objects_, chunker_->chunk(std::move(part)), write_.original);
    // A part has one place in its representation, so one that repeats needs another hash.
    if (Digest& hash = write_.last_part.hash; !part_hashes_.insert(hash).second) {
        hash = hash_fields({hash.bytes(), std::to_string(write_.staged_parts.size())});
    }
}

bool DocumentBuilder::finish() {
    draft_.finish();
    if (!chunker_) {
        return false;
    }
    Description& description = write_.document.description;
    description = with_time(draft_.description());
    description.title = one_line(description.title.empty() ? fallback_title_ : description.title);
    description.author = reading_.role.value_or(description.author);
    sink_.put(std::move(write_));
    return true;
}

}  // namespace recount
