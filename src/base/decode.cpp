#include "base/decode.hpp"

#include <array>
#include <limits>

#include <unicode/ucnv.h>
#include <unicode/ucnv_cb.h>

namespace recount {
namespace {

icu::LocalUConverterPointer open_converter(std::string_view charset) {
    UErrorCode status = U_ZERO_ERROR;
    return icu::LocalUConverterPointer(charset.empty() ? nullptr
                                                       : ucnv_open(std::string(charset).c_str(), &status));
}

void substitute(const void* lossy, UConverterToUnicodeArgs* arguments, const char* /*bytes*/,
                std::int32_t /*size*/, UConverterCallbackReason reason, UErrorCode* status) {
    if (reason <= UCNV_IRREGULAR) {
        *static_cast<bool*>(const_cast<void*>(lossy)) = true;
        *status = U_ZERO_ERROR;
        ucnv_cbToUWriteUChars(arguments, u"\uFFFD", 1, 0, status);
    }
}

}  // namespace

struct TextStream::State {
    explicit State(Stream& source) : bytes(source) {}

    void convert(std::string_view input);
    void mend_line_ends();

    Stream& bytes;
    icu::LocalUConverterPointer from;
    icu::LocalUConverterPointer to = open_converter("UTF-8");
    std::array<UChar, 1024> pivot{};
    UChar* pivot_start = pivot.data();
    UChar* pivot_end = pivot.data();
    std::string text;
    bool after_return = false;
    bool lossy = false;
    bool ended = false;
};

void TextStream::State::convert(std::string_view input) {
    ended = input.empty();
    const char* source = ended ? "" : input.data();
    // One byte gives at most four, and a few more may be held over from the last call.
    text.resize_and_overwrite((input.size() * 4) + 32, [&](char* buffer, std::size_t capacity) {
        UErrorCode status = U_ZERO_ERROR;
        char* target = buffer;
        ucnv_convertEx(to.getAlias(), from.getAlias(), &target, buffer + capacity, &source,
                       source + input.size(), pivot.data(), &pivot_start, &pivot_end,
                       pivot.data() + pivot.size(), 0, static_cast<UBool>(ended), &status);
        return target - buffer;
    });
}

void TextStream::State::mend_line_ends() {
    if (!after_return && !text.contains('\r') && !text.contains('\0')) {
        return;
    }
    std::size_t kept = 0;
    for (const char c : text) {
        if (c != '\0' && (c != '\n' || !after_return)) {
            text[kept++] = c == '\r' ? '\n' : c;
        }
        after_return = c == '\r';
    }
    text.resize(kept);
}

bool is_known_charset(std::string_view charset) {
    return open_converter(charset).isValid();
}

TextStream::TextStream(Stream& bytes, std::string_view charset) : state_(std::make_unique<State>(bytes)) {
    const std::string head(bytes.peek(4));
    UErrorCode status = U_ZERO_ERROR;
    std::int32_t mark_size = 0;
    const char* marked =
        ucnv_detectUnicodeSignature(head.data(), static_cast<std::int32_t>(head.size()), &mark_size, &status);
    (void)bytes.take(static_cast<std::size_t>(mark_size));
    const std::string_view unmarked = is_known_charset(charset) ? charset : "UTF-8";
    state_->from = open_converter(marked != nullptr ? marked : unmarked);
    ucnv_setToUCallBack(state_->from.getAlias(), substitute, &state_->lossy, nullptr, nullptr, &status);
}

TextStream::~TextStream() = default;

bool TextStream::lossy() const {
    return state_->lossy;
}

std::string_view TextStream::fetch() {
    state_->text.clear();
    while (state_->text.empty() && !state_->ended) {
        state_->convert(state_->bytes.read());
        state_->mend_line_ends();
    }
    return state_->text;
}

std::string decode_text(std::string_view bytes, std::string_view charset) {
    MemoryStream source(bytes);
    return TextStream(source, charset).take(std::numeric_limits<std::size_t>::max());
}

}  // namespace recount
