#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "base/error.hpp"
#include "base/stream.hpp"
#include "base/time.hpp"
#include "convert/draft.hpp"
#include "domain/limits.hpp"

namespace recount {

/// All that recognition sees of a file.
struct Probe {
    static constexpr std::size_t head_bytes = 8192;

    std::string_view name;  ///< Its path, or as much of it as is known.
    std::string extension;  ///< Lower case, without the dot.
    std::string_view head;
};

/// The strongest match wins, and among equals the first in the list.
enum class Match : std::uint8_t { none, fallback, by_name, by_content };

struct MediaSettings;

struct ConvertOptions {
    Zone zone;            ///< Of times that state no offset.
    std::string charset;  ///< Of text that neither declares one nor has a byte-order mark; empty for UTF-8.
    Limits limits;
    bool is_zone_given = false;
    std::shared_ptr<const MediaSettings> media;  ///< Without them, no tool reads pictures or sound.

    /// Sources write UTC for want of the user's zone, in which a day is better told.
    [[nodiscard]] Time localised(Time time) const {
        return time.offset_minutes == 0 ? zone.at(time.unix_ms) : time;
    }
};

/// A file that belongs to another, as subtitles do to a video.
struct Companion {
    std::string name;
    std::string bytes;
};

/// One document's bytes on their way to Markdown.
struct Input {
    std::string_view name;
    Stream& bytes;
    const ConvertOptions& options;
    std::optional<Companion> subtitles;
};

/// Turns one format into Markdown. Both functions may be called from several threads at once.
struct Converter {
    std::string_view name;
    int version = 1;  ///< Raise it whenever the output changes. Ingest does not redo processed files for it.
    Match (*recognise)(const Probe&) = nullptr;
    /// Throws a Failure for damaged input. What can be read of a damaged file is better written, with a
    /// warning.
    void (*convert)(const Input&, Draft&) = nullptr;
    /// For one that runs other programs: `ErrorCode::unavailable` where it has none of them.
    Result<void> (*find_tools)(const ConvertOptions&) = nullptr;

    /// "markdown/1", as recorded on a representation.
    [[nodiscard]] std::string id() const;
};

[[nodiscard]] std::span<const Converter> all_converters();

/// The converter for these bytes, which it only peeks at. `ErrorCode::unavailable` where there is none.
[[nodiscard]] Result<const Converter*> choose_converter(std::string_view name, Stream& bytes);

}  // namespace recount
