#include "convert/rtf/rtf.hpp"

#include <algorithm>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "base/stop.hpp"
#include "base/text.hpp"
#include "convert/html/html.hpp"
#include "convert/office/properties.hpp"
#include "convert/office/writer.hpp"
#include "convert/rtf/destinations.hpp"
#include "convert/rtf/fonts.hpp"
#include "convert/rtf/story.hpp"

namespace recount::rtf {
namespace {

using office::Block;
using office::Writer;

constexpr std::size_t max_groups = 1000;
constexpr std::size_t max_stories = 16;
/// Of runs, paragraphs and cells in one table or paragraph, which is held until it ends.
constexpr std::size_t max_held = 3'000'000;
constexpr std::size_t max_value_bytes = 4096;

/// What holds inside one pair of braces.
struct Group {
    Destination destination = Destination::body;
    std::optional<Destination> opened;  ///< What ends with this group.
    office::Font font;
    int typeface = 0;
    ParagraphFormat paragraph;
    int fallback_bytes = 1;  ///< How many stand in for a Unicode character, after it.
    bool is_deleted = false;
    bool is_only_for_rtf = false;  ///< Not part of the HTML that the file wraps.
};

void read_time_word(const Token& word, CivilTime& time) {
    static const std::map<std::string_view, int CivilTime::*> fields{{"yr", &CivilTime::year},
                                                                     {"mo", &CivilTime::month},
                                                                     {"dy", &CivilTime::day},
                                                                     {"hr", &CivilTime::hour},
                                                                     {"min", &CivilTime::minute}};
    if (const auto field = fields.find(word.text); field != fields.end()) {
        time.*field->second = std::clamp(word.number.value_or(0), 0, 9999);
    }
}

class Reader {
public:
    Reader(std::string_view bytes, Zone zone, Draft& draft, Writer::Scope scope)
        : tokens_(bytes), zone_(std::move(zone)), draft_(draft), scope_(scope), writer_(draft, scope) {}

    void read() {
        for (Token token = tokens_.next(); token.kind != Token::Kind::end; token = tokens_.next()) {
            read_token(token);
        }
        decode_bytes();
        if (groups_.size() > 1) {
            draft_.warn("The RTF ends early, so text may be lost.");
        }
        while (groups_.size() > 1) {
            close_group();
        }
        writer_.write(stories_.front().finish({}));
        writer_.write_running_text(std::move(running_text_));
        writer_.finish();
        if (html_) {
            html::write(*html_, draft_);
        }
    }

private:
    Group& group() { return groups_.back(); }
    Story& story() { return stories_.back(); }

    void read_token(Token token) {
        if (token.kind == Token::Kind::bytes) {
            const std::size_t fallback = std::min(to_skip_, token.text.size());
            to_skip_ -= fallback;
            token.text.remove_prefix(fallback);
            group().destination == Destination::font_table ? fonts_.read(token) : void(bytes_ += token.text);
            return;
        }
        decode_bytes();
        to_skip_ = 0;
        const bool is_optional = std::exchange(follows_star_, token.text == "*");
        if (token.kind == Token::Kind::open) {
            open_group();
        } else if (token.kind == Token::Kind::close) {
            close_group();
        } else if (const auto destination = destination_of(token.text)) {
            enter(*destination);
        } else if (is_optional) {
            tokens_.skip_group();
        } else {
            read_word(token);
        }
    }

    /// Bytes are gathered first, because one character may take several tokens.
    void decode_bytes() {
        if (!bytes_.empty()) {
            add(fonts_.decode(bytes_, group().typeface));
            bytes_.clear();
        }
    }

    void add(std::string_view text) {
        const Destination destination = group().destination;
        if (has_value(destination) || destination == Destination::style_sheet) {
            value_ += value_.size() < max_value_bytes ? text : "";
        } else if (html_) {
            *html_ += has_story(destination) && !group().is_only_for_rtf ? text : "";
        } else if (has_story(destination) && !group().is_deleted && group().font.is_hidden) {
            office::warn_of_hidden_text(draft_);
        } else if (has_story(destination) && !group().is_deleted) {
            group().font.style.code = fonts_.is_fixed_width(group().typeface);
            hold();
            story().paragraph().add(text, group().font);
        }
    }

    void hold() {
        if (++held_ > max_held) {
            fail(ErrorCode::limit,
                 fmt::format("A table or paragraph of the RTF has more than {} pieces.", max_held),
                 "Split it, or save the table as CSV.");
        }
    }

    void open_group() {
        if (groups_.size() > max_groups) {
            fail(ErrorCode::limit, fmt::format("The RTF is nested more than {} levels deep.", max_groups));
        }
        groups_.push_back(group());
        group().opened.reset();
    }

    void close_group() {
        if (groups_.size() == 1) {
            return;
        }
        if (group().opened) {
            leave(*group().opened);
        } else if (group().destination == Destination::style_sheet && value_.contains(';')) {
            office::apply_style_name(trim(std::string_view(value_).substr(0, value_.find(';'))),
                                     styles_[style_]);
            value_.clear();
            style_ = 0;
        } else if (groups_.size() == 2 && story().paragraph().has_content()) {
            end_paragraph();
        }
        groups_.pop_back();
    }

    void enter(Destination destination) {
        // The plain version of a text has been read by the time its Unicode twin comes; a value can be
        // replaced.
        const bool is_twin = destination == Destination::unicode_version && has_story(group().destination);
        if (destination == Destination::skipped || is_twin || group().opened || groups_.size() == 1) {
            tokens_.skip_group();
        } else if (destination == Destination::object) {
            office::warn_of_object(draft_);
        } else if (destination == Destination::equation) {
            draft_.warn("Equations keep their letters and signs, but not their layout.");
        } else if (destination == Destination::html_tag) {
            group().is_only_for_rtf = false;
        } else if (destination == Destination::field_result) {
            hold();
            story().paragraph().start_link(std::exchange(link_, {}));
            group().opened = destination;
        } else {
            begin(destination);
        }
    }

    void begin(Destination destination) {
        hold();
        if (destination == Destination::picture && !html_) {
            office::add_picture("", story().paragraph(), draft_);
        }
        if (has_story(destination) && stories_.size() == max_stories) {
            fail(ErrorCode::limit, fmt::format("The RTF has notes or boxes more than {} deep.", max_stories));
        }
        if (has_story(destination)) {
            stories_.emplace_back();
            group().font = {};
            group().paragraph = {};
        }
        value_.clear();
        time_ = {};
        group().destination = destination;
        group().opened = destination;
    }

    void leave(Destination destination) {
        if (has_story(destination)) {
            office::Blocks blocks = story().finish(group().paragraph);
            stories_.pop_back();
            place(destination, std::move(blocks));
        } else if (destination == Destination::field_result) {
            story().paragraph().end_link();
        } else if (destination == Destination::field_code) {
            link_ = office::field_link(value_);
            story().paragraph().has_page_number |= office::is_page_field(value_);
        } else if (destination == Destination::list_label) {
            story().set_label(value_);
        } else if (destination == Destination::property_value && property_ == "wzDescription" &&
                   !value_.empty()) {
            office::add_picture(value_, story().paragraph(), draft_);
        } else if (destination == Destination::property_name) {
            property_ = value_;
        } else if (destination == Destination::comment_author) {
            comment_author_ = value_;
        } else if (scope_ == Writer::Scope::document) {
            describe(destination);
        }
    }

    void place(Destination destination, office::Blocks blocks) {
        if (group().is_deleted || html_) {
            return;
        }
        if (destination == Destination::footnote) {
            story().paragraph().add_note(++note_count_, std::move(blocks));
        } else if (destination == Destination::comment) {
            story().paragraph().inside.push_back(office::comment(comment_author_, {}, std::move(blocks)));
        } else if (destination == Destination::text_box) {
            story().paragraph().anchor(std::move(blocks));
        } else {
            running_text_.push_back({.inside = std::move(blocks)});
        }
    }

    void describe(Destination destination) {
        if (destination == Destination::title) {
            properties_.title = value_;
        } else if (destination == Destination::author) {
            properties_.author = value_;
        } else if (destination == Destination::created || destination == Destination::saved) {
            (destination == Destination::saved ? properties_.saved : properties_.created) =
                zone_.instant(time_);
        } else {
            return;
        }
        office::describe(properties_, draft_.description());
    }

    void read_word(const Token& word) {
        const Destination destination = group().destination;
        const int number = word.number.value_or(1);
        if (destination == Destination::font_table) {
            fonts_.read(word);
        } else if (destination == Destination::created || destination == Destination::saved) {
            read_time_word(word, time_);
        } else if (destination == Destination::style_sheet && word.text == "s") {
            style_ = number;
        } else if (word.text == "u") {
            add(fonts_.decode(static_cast<char16_t>(number), group().typeface));
            to_skip_ = group().fallback_bytes;
        } else if (const std::string_view character = character_of(word.text); !character.empty()) {
            add(character);
        } else if (word.text == "par" || word.text == "sect") {
            end_paragraph();
        } else if (story().read_table_word(word, group().paragraph)) {
            hold();
        } else if (!read_font_word(word.text, number) && !read_paragraph_word(word.text, number)) {
            read_document_word(word.text, number);
        }
    }

    void end_paragraph() {
        if (html_ || !has_story(group().destination)) {
            add("\n");
        } else if (!group().is_deleted) {
            throw_if_stopped();
            hold();
            story().end_paragraph(group().paragraph);
            if (office::Blocks done = stories_.front().take_blocks(); !done.empty()) {
                held_ = running_text_.size();
                writer_.write(std::move(done));
            }
        }
    }

    bool read_font_word(std::string_view word, int number) {
        office::Font& font = group().font;
        if (word == "plain") {
            font = {};
            group().typeface = default_typeface_;
            group().is_deleted = false;
        } else if (word == "f") {
            group().typeface = number;
        } else if (word == "b" || word == "i") {
            (word == "b" ? font.style.bold : font.style.italic) = number != 0;
        } else if (word == "strike" || word == "striked") {
            font.style.struck = number != 0;
        } else if (word == "super" || word == "sub" || word == "nosupersub") {
            font.is_raised = word == "super" && number != 0;
        } else if (word == "v" || word == "deleted") {
            (word == "v" ? font.is_hidden : group().is_deleted) = number != 0;
        } else {
            return false;
        }
        return true;
    }

    bool read_paragraph_word(std::string_view word, int number) {
        ParagraphFormat& format = group().paragraph;
        if (word == "pard") {
            format = {};
        } else if (word == "s" && styles_.contains(number)) {
            format.kind = styles_[number].kind;
            format.heading_level = styles_[number].level;
        } else if (word == "outlinelevel" && number >= 0 && number < 9 && format.kind != Block::Kind::title) {
            format.kind = Block::Kind::heading;
            format.heading_level = number + 1;
        } else if (word == "ls") {
            format.is_in_list = number > 0;
        } else if (word == "ilvl") {
            format.list_level = number;
        } else if (word == "intbl") {
            format.is_in_table = true;
        } else {
            return false;
        }
        return true;
    }

    void read_document_word(std::string_view word, int number) {
        if (word == "uc") {
            group().fallback_bytes = std::clamp(number, 0, 8);
        } else if (word == "ansicpg" || word == "mac") {
            fonts_.set_code_page(word == "mac" ? 10'000 : number);
        } else if (word == "deff") {
            group().typeface = default_typeface_ = number;
        } else if (word == "chpgn") {
            story().paragraph().has_page_number = true;
        } else if (word == "fromhtml" && !html_) {
            html_.emplace();
        } else if (word == "htmlrtf") {
            group().is_only_for_rtf = number != 0;
        }
    }

    Tokens tokens_;
    Zone zone_;
    Draft& draft_;
    Writer::Scope scope_;
    Writer writer_;
    Fonts fonts_;
    std::vector<Group> groups_{1};
    std::vector<Story> stories_{1};
    std::map<int, Block> styles_;
    office::Blocks running_text_;
    office::Properties properties_;
    std::optional<std::string> html_;

    std::string bytes_;
    std::size_t to_skip_ = 0;
    std::size_t held_ = 0;
    bool follows_star_ = false;
    int default_typeface_ = 0;
    int note_count_ = 0;

    // What groups have said, until it is needed.
    std::string value_;
    std::string property_;
    std::string link_;
    std::string comment_author_;
    CivilTime time_;
    int style_ = 0;
};

}  // namespace

void write(std::string_view bytes, Draft& draft) {
    Reader(bytes, {}, draft, Writer::Scope::excerpt).read();
}

void write_document(std::string_view bytes, const Zone& zone, Draft& draft) {
    Reader(bytes, zone, draft, Writer::Scope::document).read();
}

}  // namespace recount::rtf
