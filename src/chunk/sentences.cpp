#include "chunk/sentences.hpp"

#include <algorithm>
#include <memory>
#include <string>

#include <fmt/format.h>
#include <unicode/brkiter.h>
#include <unicode/utext.h>

#include "base/error.hpp"
#include "chunk/blocks.hpp"

namespace recount {
namespace {

std::unique_ptr<icu::BreakIterator> make_iterator() {
    UErrorCode status = U_ZERO_ERROR;
    std::unique_ptr<icu::BreakIterator> made(
        icu::BreakIterator::createSentenceInstance("en@ss=standard", status));
    if (U_FAILURE(status) != 0) {
        fail(ErrorCode::unavailable, fmt::format("ICU has no sentence rules ({}).", u_errorName(status)));
    }
    return made;
}

}  // namespace

std::vector<Span> find_sentences(std::string_view markdown, Span paragraph) {
    // Making one costs as much as reading many pages.
    thread_local const std::unique_ptr<icu::BreakIterator> breaks = make_iterator();

    std::string unwrapped(paragraph.of(markdown));
    std::ranges::replace(unwrapped, '\n', ' ');
    UErrorCode status = U_ZERO_ERROR;
    const icu::LocalUTextPointer text(
        utext_openUTF8(nullptr, unwrapped.data(), static_cast<std::int64_t>(unwrapped.size()), &status));
    breaks->setText(text.getAlias(), status);

    std::vector<Span> sentences;
    std::size_t start = paragraph.start;
    for (std::int32_t next = breaks->next(); next != icu::BreakIterator::DONE; next = breaks->next()) {
        const std::size_t end = paragraph.start + static_cast<std::size_t>(next);
        if (const Span sentence = trim_span(markdown, {.start = start, .end = end}); sentence.size() != 0) {
            sentences.push_back(sentence);
        }
        start = end;
    }
    return sentences;
}

}  // namespace recount
