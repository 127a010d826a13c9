#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/time.hpp"

namespace recount::whatsapp {

/// The line that starts a message, with the lines that continue it.
struct Entry {
    /// As if the day came before the month, unless the year comes first.
    CivilTime clock;
    bool is_year_first = false;
    bool is_twelve_hour = false;
    bool is_bracketed = false;  ///< As iOS writes it.
    char separator = '/';
    std::string sender;  ///< Empty for Android's notices.
    std::string text;    ///< With its direction marks, which have a meaning on iOS.
};

/// Nothing for a line that continues a message. `line` has no line end.
[[nodiscard]] std::optional<Entry> parse_line(std::string_view line);

/// What an entry says, once WhatsApp's own words are told from the sender's.
struct Content {
    std::string words;
    std::string file;  ///< The name of the attached file.
    bool omits_file = false;
    bool is_notice = false;
};

[[nodiscard]] Content content_of(const Entry& entry);

/// The group of data/whatsapp_words.txt that has the phrase; empty if none does.
[[nodiscard]] std::string_view group_of(std::string_view phrase);

/// "Ivo" for "WhatsApp Chat with Ivo (1)" and its translations; empty for any other name.
[[nodiscard]] std::string chat_name_in(std::string_view name);

}  // namespace recount::whatsapp
