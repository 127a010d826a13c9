#pragma once

#include <functional>
#include <string_view>

#include "convert/converter.hpp"

namespace recount::fuzz {

/// Each target defines this. It may throw a Failure; any other exception is a finding.
void run(std::string_view bytes);

/// Aborts, which libFuzzer reports, unless `holds`.
void expect(bool holds, std::string_view rule);

/// That it is UTF-8 without NUL.
void expect_text(std::string_view text, std::string_view what);

/// With limits low enough that a small input can reach them.
[[nodiscard]] const ConvertOptions& options();

/// Chunks all that `write` puts into a Draft, and checks that the text is valid UTF-8, that turns, marks and
/// chunks are in order and in bounds, and that none of them starts or ends inside a character.
void check_draft(const std::function<void(Draft&)>& write);

/// The same for `bytes` converted as a file of that name.
void check_file(std::string_view name, std::string_view bytes);

}  // namespace recount::fuzz
