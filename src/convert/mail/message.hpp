#pragma once

#include <optional>
#include <string_view>

#include "convert/converter.hpp"
#include "convert/mail/headers.hpp"
#include "convert/mail/letter.hpp"

namespace recount {

/// One message: `.eml`, Apple's `.emlx`, or a Maildir's file.
extern const Converter mail_converter;

namespace mail {

/// What the caller knows of a message that its bytes do not say.
struct MessageOptions {
    std::optional<Time> fallback_time;  ///< For a message without a date.
    Role sender = Role::other;
    bool headers_only = false;  ///< Leaves out the body and the attachments.
};

/// The letter points into `raw`. Throws a Failure for bytes that are no message, or one past a limit.
[[nodiscard]] Letter read_message(std::string_view raw, const MessageOptions& message,
                                  const ConvertOptions& options);

/// Makes a message the draft's document. To look at its headers first, make a `Headers` of the same bytes.
void write_message(std::string_view raw, const MessageOptions& message, const ConvertOptions& options,
                   Draft& draft);

}  // namespace mail
}  // namespace recount
