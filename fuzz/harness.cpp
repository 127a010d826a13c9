#include "harness.hpp"

#include <cstdint>
#include <cstdlib>

#include <fmt/format.h>

#include "base/text.hpp"
#include "chunk/chunker.hpp"

namespace recount::fuzz {
namespace {

/// Checks a span that must not start before `end`, and moves `end` past it.
void expect_next(Span span, std::string_view markdown, std::size_t& end, std::string_view what) {
    expect(end <= span.start && span.start <= span.end && span.end <= markdown.size(),
           fmt::format("{} is in order and in bounds", what));
    expect_text(span.of(markdown), what);
    end = span.end;
}

void check_part(const ChunkedPart& chunked) {
    const Part& part = chunked.part;
    expect_text(part.markdown, "the Markdown");
    std::size_t end = 0;
    for (const Turn& turn : part.turns) {
        expect_next({turn.label_start, turn.span.start}, part.markdown, end, "a label");
        expect_next(turn.span, part.markdown, end, "a turn");
        expect_text(turn.speaker.name + " " + turn.speaker.native_id, "a speaker");
    }
    end = 0;
    for (const Mark& mark : part.source_map) {
        expect_next({mark.start, mark.start}, part.markdown, end, "a mark");
        expect_text(mark.location.sheet, "a sheet's name");
    }
    end = 0;
    for (const Chunk& chunk : chunked.chunks) {
        expect_next(chunk.span, part.markdown, end, "a chunk");
        expect_text(chunk.context, "a context header");
    }
}

void check_description(const Description& description) {
    expect_text(description.title, "the title");
    for (const auto& [key, field] : description.metadata) {
        expect_text(key + " " + join(field.values, " "), "metadata");
    }
    for (const Attachment& attachment : description.attachments) {
        expect_text(attachment.name, "an attachment's name");
    }
}

}  // namespace

void expect(bool holds, std::string_view rule) {
    if (!holds) {
        fmt::println(stderr, "It does not hold that {}.", rule);
        std::abort();
    }
}

void expect_text(std::string_view text, std::string_view what) {
    for (std::size_t offset = 0; offset < text.size();) {
        const bool is_replacement = text.substr(offset).starts_with("\uFFFD");
        const char32_t code_point = next_code_point(text, offset);
        if (code_point == 0 || (code_point == U'\uFFFD' && !is_replacement)) {
            expect(false, fmt::format("{} is UTF-8 without NUL, at byte {}", what, offset));
        }
    }
}

const ConvertOptions& options() {
    constexpr std::size_t megabyte = std::size_t{1} << 20U;
    static const ConvertOptions low{.limits = {.whole_file_bytes = 16 * megabyte,
                                               .record_bytes = megabyte,
                                               .expansion_floor = 4 * megabyte}};
    return low;
}

void check_draft(const std::function<void(Draft&)>& write) {
    Chunker chunker({});
    Draft draft(
        [&](const Description& /*unused*/, Part part) { check_part(chunker.chunk(std::move(part))); });
    write(draft);
    draft.finish();
    check_description(draft.description());
}

void check_file(std::string_view name, std::string_view bytes) {
    MemoryStream stream(bytes);
    const Converter* converter = require(choose_converter(name, stream));
    check_draft([&](Draft& draft) { converter->convert({name, stream, options()}, draft); });
}

}  // namespace recount::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    try {
        recount::fuzz::run({reinterpret_cast<const char*>(data), size});
    } catch (const recount::Failure& failure) {
        recount::fuzz::expect(!failure.error().problem.empty(), "a refusal says why");
    }
    return 0;
}
