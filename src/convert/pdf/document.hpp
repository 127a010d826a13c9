#pragma once

#include "convert/draft.hpp"
#include "convert/pdf/reply.hpp"

namespace recount::pdf {

/// Lays out all the pages of a worker's answer, and writes them. It holds only a few dozen at a time.
/// Fails with `ErrorCode::unavailable` if there is no text without OCR.
void write_document(Reply& reply, const Zone& zone, Draft& draft);

}  // namespace recount::pdf
