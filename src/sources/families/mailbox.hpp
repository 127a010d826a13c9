#pragma once

#include <functional>

#include "convert/mail/message.hpp"
#include "sources/exports/family.hpp"

namespace recount {

/// What a family makes of a message's headers.
struct MailVerdict {
    mail::MessageOptions options;  ///< With `headers_only`, the body is not stored either.
    Metadata metadata;
};

using MailJudge = std::function<MailVerdict(const mail::Headers&)>;

/// A document for each message. `judge` may be empty.
void read_mailbox(Stream& bytes, RecordSink& sink, const MailJudge& judge);

}  // namespace recount
