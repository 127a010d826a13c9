#pragma once

#include <cstdint>
#include <string_view>

namespace recount::html {

/// What a node does to the flow of text. Those from `block` on start a new line.
enum class Kind : std::uint8_t {
    text,
    unseen,  ///< Scripts, styles, controls and the like, whose content a reader does not see as text.
    phrase,  ///< Any other inline element, unknown ones included.
    bold,
    italic,
    struck,
    code,
    link,
    image,
    line_break,
    block,
    paragraph,
    heading,
    preformatted,
    quote,
    list,
    item,
    term,  ///< `dt` and `dd`.
    table,
    row_group,
    row,
    cell,
};

[[nodiscard]] constexpr bool is_block(Kind kind) {
    return kind >= Kind::block;
}

struct Tag {
    std::string_view name;  ///< Lasts as long as the program; empty for an unknown tag.
    Kind kind = Kind::phrase;
    bool is_void = false;  ///< Never has content.
};

[[nodiscard]] Tag look_up_tag(std::string_view lower_case_name);

}  // namespace recount::html
