#include <array>

#include "convert/pdf/document.hpp"
#include "harness.hpp"

namespace recount::fuzz {
namespace {

namespace wire = pdf::wire;

template <typename Record>
std::string bytes_of(const Record& record) {
    return {reinterpret_cast<const char*>(&record), sizeof record};
}

std::string frame(wire::Kind kind, const std::string& body) {
    return bytes_of(wire::Frame{.kind = kind, .size = static_cast<std::uint32_t>(body.size())}) + body;
}

/// Random floats make no lines, columns or tables. So each four bytes here are one step of a pen on a coarse
/// grid.
class Pen {
public:
    void step(unsigned action, unsigned a, unsigned b, unsigned c) {
        switch (action % 8) {
            case 0:
                margin_ = pen_.x = static_cast<float>(a) * 2.4F;
                pen_.y = static_cast<float>(b) * 3.1F;
                break;
            case 1:
                pen_.x = margin_;
                pen_.y += static_cast<float>(a % 32);
                break;
            case 2:
                pen_.size = static_cast<float>(4 + a % 24);
                pen_.style = b % 32;
                pen_.degrees = c < 232 ? 0 : (c % 8) * 45;
                break;
            case 3:
                draw(a, b, c);
                break;
            case 4:
                if (a > 240) {
                    end_page();
                }
                pen_.x += static_cast<float>(b % 128);
                break;
            default:
                write(a, b, c);
        }
    }

    std::string reply() && {
        end_page();
        return frame(wire::Kind::facts, "") + pages_ + frame(wire::Kind::end, bytes_of(wire::End{}));
    }

private:
    void write(unsigned a, unsigned b, unsigned c) {
        static constexpr std::array<std::u32string_view, 24> words{
            U"word ",  U"Table 1 ",
            U"12.5 ",  U"7 ",
            U"• ",     U"1. ",
            U"(a) ",   U"bro-",
            U"end. ",  U"$ ",
            U"......", U"-----",
            U"שלום ",  U"ﻻ(ب) ",
            U"漢字",   U"한글 ",
            U"¨a",     U"ﬁ\u00AD",
            U"| `*<",  U"I",
            U"\u0640", U"a line of running text that is long ",
            U"Page ",  U"- "};
        for (const char32_t character : a < 240 ? words[a % words.size()] : std::u32string_view()) {
            put(character);
        }
        if (a >= 240) {
            put(b * 256 + c);
        }
    }

    void put(char32_t character) {
        pen_.character = character;
        pen_.advance = pen_.size / 2;
        glyphs_ += bytes_of(pen_);
        pen_.x += pen_.advance;
    }

    void draw(unsigned a, unsigned b, unsigned c) {
        shapes_ += bytes_of(wire::Shape{.left = pen_.x,
                                        .top = pen_.y,
                                        .right = pen_.x + static_cast<float>(c % 3 == 1 ? 0 : a * 2),
                                        .bottom = pen_.y + static_cast<float>(c % 3 == 2 ? 0 : b),
                                        .ink = static_cast<wire::Ink>(c % 3 == 0 ? c % 4 : 0)});
    }

    void end_page() {
        const wire::Page head{.width = 612,
                              .height = 792,
                              .glyphs = static_cast<std::uint32_t>(glyphs_.size() / sizeof(wire::Glyph)),
                              .shapes = static_cast<std::uint32_t>(shapes_.size() / sizeof(wire::Shape))};
        pages_ += frame(wire::Kind::page, bytes_of(head) + glyphs_ + shapes_);
        glyphs_.clear();
        shapes_.clear();
    }

    wire::Glyph pen_{.x = 72, .y = 72, .size = 10};
    float margin_ = 72;
    std::string glyphs_;
    std::string shapes_;
    std::string pages_;
};

}  // namespace

/// Input that starts like a worker's answer is taken as one. Any other moves the pen.
void run(std::string_view bytes) {
    std::string answer(bytes);
    if (!bytes.starts_with(bytes_of(wire::Kind::facts))) {
        Pen pen;
        const auto at = [&](std::size_t i) { return static_cast<unsigned char>(bytes[i]); };
        for (std::size_t i = 0; i + 4 <= bytes.size(); i += 4) {
            pen.step(at(i), at(i + 1), at(i + 2), at(i + 3));
        }
        answer = std::move(pen).reply();
    }
    MemoryStream stream(answer);
    pdf::Reply reply(stream);
    check_draft([&](Draft& draft) { pdf::write_document(reply, {}, options(), draft); });
}

}  // namespace recount::fuzz
