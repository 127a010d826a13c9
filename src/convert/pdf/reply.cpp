#include "convert/pdf/reply.hpp"

#include <algorithm>
#include <cmath>

#include "base/decode.hpp"
#include "base/error.hpp"
#include "base/text.hpp"

namespace recount::pdf {
namespace {

constexpr std::size_t max_frame_bytes =
    sizeof(wire::Page) + wire::max_glyphs * sizeof(wire::Glyph) + wire::max_shapes * sizeof(wire::Shape);
constexpr std::size_t max_text_bytes = 1000;
constexpr std::size_t max_bookmarks = 100'000;

[[noreturn]] void malformed() {
    fail(ErrorCode::bad_input, "The PDF reader gave an answer that makes no sense.");
}

template <typename Record>
std::vector<Record> take_records(std::string_view& bytes, std::size_t count) {
    if (bytes.size() / sizeof(Record) < count) {
        malformed();
    }
    std::vector<Record> records(count);
    bytes.copy(reinterpret_cast<char*>(records.data()), count * sizeof(Record));
    bytes.remove_prefix(count * sizeof(Record));
    return records;
}

template <typename Record>
Record take_record(std::string_view& bytes) {
    return take_records<Record>(bytes, 1).front();
}

std::string take_text(std::string_view& bytes) {
    const std::string_view text = bytes.substr(0, bytes.find('\0'));
    bytes.remove_prefix(std::min(bytes.size(), text.size() + 1));
    return one_line(decode_text(utf8_prefix(text, max_text_bytes)));
}

/// False for NaN too.
bool is_length(float value) {
    return std::abs(value) < 1e6F;
}

bool is_sound(const wire::Glyph& glyph) {
    return is_length(glyph.x) && is_length(glyph.y) && is_length(glyph.advance) && is_length(glyph.size) &&
           glyph.advance >= 0 && glyph.size > 0.01F && glyph.degrees < 360;
}

bool is_sound(const wire::Shape& shape) {
    return is_length(shape.left) && is_length(shape.top) && is_length(shape.right) &&
           is_length(shape.bottom) && shape.left <= shape.right && shape.top <= shape.bottom;
}

[[noreturn]] void refuse(wire::Refusal refusal) {
    if (refusal == wire::Refusal::encrypted) {
        fail(ErrorCode::bad_input, "This PDF is encrypted, and needs a password.",
             "Save a copy without the password, and use that.");
    }
    fail(ErrorCode::bad_input, "This file is not a PDF, or is too damaged to read.");
}

}  // namespace

void Reply::read_frame() {
    const auto take = [&](std::size_t size) {
        body_ = bytes_.take(size);
        if (body_.size() < size) {
            cut_short_ = true;
            malformed();
        }
        return std::string_view(body_);
    };
    std::string_view head = take(sizeof(wire::Frame));
    const auto frame = take_record<wire::Frame>(head);
    if (frame.size > max_frame_bytes) {
        malformed();
    }
    kind_ = frame.kind;
    take(frame.size);
}

Facts Reply::facts() {
    read_frame();
    std::string_view rest = body_;
    if (kind_ == wire::Kind::refusal) {
        complete_ = true;
        refuse(take_record<wire::Refusal>(rest));
    }
    if (kind_ != wire::Kind::facts) {
        malformed();
    }
    Facts facts{.title = take_text(rest), .author = take_text(rest), .created = take_text(rest)};
    for (read_frame(); kind_ == wire::Kind::bookmark; read_frame()) {
        rest = body_;
        const auto bookmark = take_record<wire::Bookmark>(rest);
        if (facts.outline.size() < max_bookmarks) {
            facts.outline.push_back({.page = static_cast<int>(bookmark.page),
                                     .depth = static_cast<int>(std::min(bookmark.depth, 5U)),
                                     .title = take_text(rest)});
        }
    }
    return facts;
}

std::optional<DrawnPage> Reply::next_page() {
    std::string_view rest = body_;
    if (kind_ == wire::Kind::end) {
        repaired_ = take_record<wire::End>(rest).repaired != 0;
        complete_ = true;
        return std::nullopt;
    }
    DrawnPage page{.head = take_record<wire::Page>(rest)};
    if (kind_ != wire::Kind::page || !is_length(page.head.width) || !is_length(page.head.height) ||
        page.head.shapes > wire::max_shapes) {
        malformed();
    }
    page.glyphs = take_records<wire::Glyph>(rest, page.head.glyphs);
    page.shapes = take_records<wire::Shape>(rest, page.head.shapes);
    std::erase_if(page.glyphs, [](const wire::Glyph& glyph) { return !is_sound(glyph); });
    std::erase_if(page.shapes, [](const wire::Shape& shape) { return !is_sound(shape); });
    read_frame();
    return page;
}

}  // namespace recount::pdf
