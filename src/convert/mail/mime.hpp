#pragma once

#include "convert/mail/headers.hpp"
#include "convert/mail/letter.hpp"

namespace recount::mail {

/// Adds a MIME message's bodies and attachments to `letter`. Text that names no charset is in `charset`.
void read_content(const Headers& message, std::string_view charset, Letter& letter);

}  // namespace recount::mail
