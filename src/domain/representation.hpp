#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/time.hpp"
#include "domain/names.hpp"

namespace recount {

/// UTF-8 byte offsets into Markdown; the end is exclusive.
struct Span {
    std::size_t start = 0;
    std::size_t end = 0;

    [[nodiscard]] std::size_t size() const { return end - start; }
    [[nodiscard]] std::string_view of(std::string_view markdown) const {
        return markdown.substr(start, size());
    }
    bool operator==(const Span&) const = default;
};

enum class Role : std::uint8_t { owner, other, assistant, tool, system, thinking };

constexpr auto names_of(Role /*unused*/) {
    return std::to_array<std::string_view>({"owner", "other", "assistant", "tool", "system", "thinking"});
}

/// Such turns are kept and keyword-indexed, but not embedded, and found only when asked for by role.
[[nodiscard]] constexpr bool is_backstage(Role role) {
    return role == Role::tool || role == Role::system || role == Role::thinking;
}

struct Speaker {
    std::string name;
    std::string native_id;  ///< An account number or address, where the source has one.
    Role role =
        Role::other;       ///< As far as the source tells. `--owner` turns `other` into `owner` on reading.
    bool relayed = false;  ///< Quoted, forwarded or reposted: never the owner's, whatever the name.

    bool operator==(const Speaker&) const = default;
};

struct Turn {
    Speaker speaker;
    std::optional<Time> time;
    bool activity = false;        ///< Watched, searched or visited, rather than written.
    std::string native_id;        ///< The source's own ID for the message, if any.
    std::size_t label_start = 0;  ///< Where the label before the words starts; `span.start` without one.
    Span span;                    ///< The words as written.
};

/// A box on a page or picture, in fractions of its width and height from the top left corner.
struct Region {
    double left = 0;
    double top = 0;
    double right = 0;
    double bottom = 0;

    bool operator==(const Region&) const = default;
};

enum class DerivationKind : std::uint8_t { ocr, transcription, vision, remote_summary };

constexpr auto names_of(DerivationKind /*unused*/) {
    return std::to_array<std::string_view>({"ocr", "transcription", "vision", "remote_summary"});
}

enum class EvidenceMode : std::uint8_t {
    source_expression,     ///< Words that the source shows or speaks, perhaps misread.
    model_observation,     ///< A model's words for what can be seen.
    model_interpretation,  ///< What a model concludes.
};

constexpr auto names_of(EvidenceMode /*unused*/) {
    return std::to_array<std::string_view>(
        {"source_expression", "model_observation", "model_interpretation"});
}

/// How text was made of something that is not text.
struct Derivation {
    DerivationKind kind = DerivationKind::ocr;
    EvidenceMode mode = EvidenceMode::source_expression;
    std::string by;  ///< The program or model: "tesseract/5.5.1".

    bool operator==(const Derivation&) const = default;
};

/// Where in the original a stretch of Markdown came from. What does not apply is empty.
struct Location {
    std::optional<int> page;
    std::optional<int> slide;
    std::string sheet;
    std::optional<double> seconds;
    std::optional<Region> region;
    std::optional<Derivation> derivation;  ///< None for the source's own text. No passage spans two.

    bool operator==(const Location&) const = default;
};

/// An entry of the source map. It holds from `start` until the next entry.
struct Mark {
    std::size_t start = 0;
    Location location;
};

[[nodiscard]] Location location_at(const std::vector<Mark>& source_map, std::size_t offset);

/// A representation's Markdown is its parts, end to end. All but long documents have one. Parts are cut at
/// record boundaries that an append does not move. Offsets count from the start of the part.
struct Part {
    std::string markdown;
    std::vector<Mark> source_map;
    std::vector<Turn> turns;  ///< In order, without overlap.
};

/// Adds `next` to the end of `whole`, with its offsets moved along.
void append(Part& whole, Part next);

struct Field {
    std::vector<std::string> values;
    bool is_list = false;
    bool is_text = false;  ///< Declared so: a value that looks like a number is none.

    bool operator==(const Field&) const = default;
};

using Metadata = std::map<std::string, Field, std::less<>>;

enum class TimeSource : std::uint8_t { none, front_matter, file_name, metadata, modified };

constexpr auto names_of(TimeSource /*unused*/) {
    return std::to_array<std::string_view>({"none", "front_matter", "file_name", "metadata", "modified"});
}

struct Attachment {
    std::string name;
    std::string note;  ///< Why its text is not in the Markdown, if it is not.
    std::string path;  ///< Where it lies in its export, if it is a file there.
};

/// What a converter learns about a document besides its text.
struct Description {
    std::string title;
    std::optional<Time> time;
    TimeSource time_source = TimeSource::none;
    Role author = Role::owner;  ///< Whose words those outside any turn are.
    Metadata metadata;
    std::vector<Attachment> attachments;
    std::vector<std::string> warnings;  ///< Whatever was left out or guessed, as sentences for the user.
};

}  // namespace recount
