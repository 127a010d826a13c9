#pragma once

#include <functional>

#include "convert/converter.hpp"
#include "convert/pdf/reply.hpp"

namespace recount::pdf {

/// Gives a page of the file as a PGM picture. It may be called from several threads.
using PageDrawer = std::function<std::string(int number)>;

/// Hands the input to an idle worker program, or to a new one, and calls `read` with its answer. A worker
/// that crashes, passes a limit or is left in the middle of an answer is not used again.
void ask_worker(const Input& input, const std::function<void(Reply&, const PageDrawer&)>& read);

}  // namespace recount::pdf
