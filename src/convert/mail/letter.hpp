#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "convert/converter.hpp"
#include "convert/mail/address.hpp"

namespace recount::mail {

struct Body {
    enum class Format : std::uint8_t { text, html, markdown };

    std::string text;  ///< Decoded.
    Format format = Format::text;
};

/// A file or message that came with a letter.
struct Enclosure {
    std::string name;
    /// Writes its text, or throws a Failure that says why not. It may point into the message's bytes.
    std::function<void(const ConvertOptions&, Draft&)> convert;
};

/// A message, whatever format it was stored in.
struct Letter {
    std::string subject;
    Address from;
    Address sent_by;  ///< Who sent it on the author's behalf, such as an assistant or a list.
    std::vector<Address> to;
    std::vector<Address> cc;
    std::vector<Address> bcc;
    std::optional<Time> time;
    std::string message_id;
    Role role = Role::other;  ///< The sender's.
    std::vector<Body> bodies;
    std::vector<Enclosure> enclosures;
    std::vector<std::string> warnings;
};

/// Makes the letter's subject, time and addresses those of the document.
void describe(const Letter& letter, Description& description);

/// Writes the subject as a heading, the addresses, the words as turns, and each attachment under a heading.
void write_letter(const Letter& letter, const ConvertOptions& options, Draft& draft);

/// Converts an attached file with the converter that it would get on its own.
void convert_attached(std::string_view name, Stream& bytes, const ConvertOptions& options, Draft& draft);

}  // namespace recount::mail
