#pragma once

#include "convert/pdf/workers.hpp"

namespace recount::pdf {

/// Lays out all the pages of a worker's answer, and writes them. It holds only a few dozen at a time.
/// Fails with `ErrorCode::unavailable` if all its text needs OCR, and there is none.
void write_document(Reply& reply, const PageDrawer& draw, const ConvertOptions& options, Draft& draft);

}  // namespace recount::pdf
