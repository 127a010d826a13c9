#include "convert/office/block.hpp"

#include <algorithm>
#include <array>
#include <iterator>

#include <fmt/format.h>

#include "base/text.hpp"

namespace recount::office {
namespace {

/// Raised digits must not join the number before them: 10⁶ is not 106.
std::string raised(std::string_view text) {
    constexpr std::string_view level = "0123456789+-";
    constexpr std::u32string_view high = U"⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻";
    std::string shown;
    for (const char c : replace_all(text, "−", "-")) {
        if (const std::size_t at = level.find(c); at != std::string_view::npos) {
            append_code_point(shown, high[at]);
        } else {
            shown += c;
        }
    }
    return shown;
}

char32_t look_up(std::u32string_view glyphs, unsigned first, unsigned code) {
    return code >= first && code - first < glyphs.size() ? glyphs[code - first] : 0;
}

}  // namespace

bool is_fixed_width(std::string_view typeface) {
    constexpr auto signs = std::to_array<std::string_view>(
        {"courier", "consol", "menlo", "monaco", " mono", "monospace", " code", "cascadia", "typewriter"});
    const std::string name = ascii_lower(typeface.substr(0, 100));
    return std::ranges::any_of(signs, [&](std::string_view sign) { return name.contains(sign); });
}

std::string symbol(std::string_view typeface, unsigned code) {
    constexpr std::u32string_view low =
        U" !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼";
    constexpr std::u32string_view high =
        U"€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊⟨®©™∑";
    constexpr std::u32string_view dingbat_codes = U"\x20\x4A\x4C\x6F\xA8\xDF\xE0\xFB\xFC\xFD\xFE";
    constexpr std::u32string_view dingbats = U" ☺☹☐☐←→✗✓☒☑";
    code &= 0xFFU;  // Word moves them to U+F000.
    std::string shown;
    if (typeface == "Symbol") {
        const char32_t glyph = std::max(look_up(low, 0x20, code), look_up(high, 0xA0, code));
        append_code_point(shown, glyph == 0 ? U' ' : glyph);
    } else if (typeface.starts_with("Wingdings") || typeface == "Webdings") {
        const std::size_t at = typeface == "Wingdings" ? dingbat_codes.find(code) : dingbats.size();
        append_code_point(shown, at < dingbats.size() ? dingbats[at] : U'•');
    }
    return shown;
}

void Table::add(Cell cell) {
    last_in_column[cell.column] = cells.size();
    cells.push_back(std::move(cell));
}

void Table::extend_down(std::size_t row, std::size_t column) {
    if (const auto found = last_in_column.find(column); found != last_in_column.end()) {
        Cell& cell = cells[found->second];
        cell.span.rows = row - cell.row + 1;
    }
}

void Block::add(std::string_view text, const Font& font) {
    if (text.empty()) {
        return;
    }
    if (runs.empty() || runs.back().kind != Run::Kind::text || runs.back().style != font.style) {
        runs.push_back({.style = font.style});
    }
    runs.back().text += font.is_raised ? raised(text) : text;
}

void Block::add_markdown(std::string markdown) {
    runs.push_back({.kind = Run::Kind::markdown, .text = std::move(markdown)});
}

void Block::start_link(std::string_view target) {
    // A place in the same file means nothing in its Markdown.
    if (!target.empty() && !target.starts_with('#')) {
        runs.push_back({.kind = Run::Kind::link_start, .text = markup::safe_target(target)});
    }
}

void Block::end_link() {
    runs.push_back({.kind = Run::Kind::link_end});
}

void Block::add_note(int number, Blocks content) {
    Block note{.kind = Kind::note, .label = fmt::format("[^{}]", number), .inside = std::move(content)};
    add_markdown(note.label);
    inside.push_back(std::move(note));
}

void Block::anchor(Blocks blocks) {
    std::ranges::move(blocks, std::back_inserter(inside));
}

void Block::make_item(int depth, std::string number) {
    label = std::move(number);
    if (kind == Kind::text || kind == Kind::quote) {
        kind = Kind::item;
        level = depth;
    }
}

std::string Block::plain() const {
    std::string text;
    for (const Run& run : runs) {
        text += run.kind == Run::Kind::link_start ? std::string_view() : run.text;
    }
    return text;
}

bool Block::has_words() const {
    return std::ranges::any_of(
        runs, [](const Run& run) { return run.kind != Run::Kind::link_start && !trim(run.text).empty(); });
}

bool Block::has_content() const {
    return has_words() || !table.cells.empty() || std::ranges::any_of(inside, &Block::has_content);
}

Block paragraph(std::string_view text) {
    Block block;
    block.add(text);
    return block;
}

Block comment(std::string_view author, std::optional<Time> time, Blocks content) {
    return {.kind = Block::Kind::comment,
            .label = one_line(utf8_prefix(author, 100)),
            .inside = std::move(content),
            .time = time};
}

Block as_block(Table table) {
    return {.kind = Block::Kind::table, .table = std::move(table)};
}

std::string plain(const Blocks& blocks) {
    std::string text;
    const auto add_line = [&](const std::string& line) {
        text.append(text.empty() || line.empty() ? "" : "\n").append(line);
    };
    for (const Block& block : blocks) {
        add_line(block.plain());
        for (const Table::Cell& cell : block.table.cells) {
            add_line(plain(cell.blocks));
        }
    }
    return text;
}

bool apply_style_name(std::string_view name, Block& block) {
    constexpr auto code_names = std::to_array<std::string_view>(
        {"code", "sourcecode", "codeblock", "htmlpreformatted", "preformattedtext", "verbatim", "macrotext"});
    constexpr auto quote_names =
        std::to_array<std::string_view>({"quote", "intensequote", "quotations", "blocktext", "blockquote"});
    const std::string key = replace_all(replace_all(ascii_lower(name.substr(0, 60)), "_20_", ""), " ", "");
    if (key.size() == 8 && key.starts_with("heading") && is_digit(key.back())) {
        block.kind = Block::Kind::heading;
        block.level = key.back() - '0';
    } else if (key == "title") {
        block.kind = Block::Kind::title;
    } else if (std::ranges::contains(code_names, key)) {
        block.kind = Block::Kind::code;
    } else if (std::ranges::contains(quote_names, key)) {
        block.kind = Block::Kind::quote;
    } else {
        return false;
    }
    return true;
}

std::string field_link(std::string_view code) {
    constexpr std::string_view keyword = "HYPERLINK";
    code = trim(code);
    if (!code.starts_with(keyword)) {
        return {};
    }
    code = trim(code.substr(keyword.size()));
    const bool is_quoted = code.starts_with('"');
    const std::string_view target =
        is_quoted ? code.substr(1, code.find('"', 1) - 1) : code.substr(0, code.find(' '));
    if (target.empty() || target.starts_with('\\')) {
        return {};
    }
    const std::size_t anchor = code.find("\\l \"");
    const std::string_view place = anchor == std::string_view::npos ? "" : code.substr(anchor + 4);
    return fmt::format("{}{}{}", target, place.empty() ? "" : "#", place.substr(0, place.find('"')));
}

bool is_page_field(std::string_view code) {
    code = trim(code);
    return code.substr(0, code.find_first_of(" \\")) == "PAGE";
}

void add_picture(std::string_view description, Block& paragraph, Draft& draft) {
    constexpr auto image_extensions =
        std::to_array<std::string_view>({"png", "jpg", "jpeg", "gif", "svg", "emf", "wmf", "tiff", "bmp"});
    draft.warn("Pictures are left out, apart from their descriptions.");
    // Office adds a paragraph to say that it wrote the description, and other programs give the file's name.
    for (const std::string_view stock :
         {"\n\nDescription automatically generated", "\n\nAI-generated content"}) {
        description = description.substr(0, description.find(stock));
    }
    if (!trim(description).empty() && !std::ranges::contains(image_extensions, file_extension(description))) {
        paragraph.add(fmt::format(" [Picture: {}] ", one_line(description)));
    }
}

void warn_of_object(Draft& draft) {
    draft.warn("Embedded files and objects are left out.");
}

void warn_of_hidden_text(Draft& draft) {
    draft.warn("Text that is formatted as hidden is left out.");
}

}  // namespace recount::office
