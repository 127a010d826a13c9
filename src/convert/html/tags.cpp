#include "convert/html/tags.hpp"

#include <unordered_map>

#include "base/text.hpp"

namespace recount::html {
namespace {

std::unordered_map<std::string_view, Tag> known_tags() {
    std::unordered_map<std::string_view, Tag> tags;
    const auto add = [&](Kind kind, std::string_view names) {
        for (const std::string_view name : split(names, ' ')) {
            tags[name] = {.name = name, .kind = kind};
        }
    };
    add(Kind::unseen,
        "script style title meta link base template iframe noframes noembed svg canvas audio video");
    add(Kind::unseen, "select datalist input annotation annotation-xml rp");
    add(Kind::phrase, "span");
    add(Kind::bold, "b strong");
    add(Kind::italic, "i em cite dfn var");
    add(Kind::struck, "s strike del");
    add(Kind::code, "code kbd samp tt");
    add(Kind::link, "a");
    add(Kind::image, "img");
    add(Kind::line_break, "br");
    add(Kind::block,
        "html body div main article section nav aside header footer hgroup address center search hr");
    add(Kind::block, "figure figcaption caption details summary dialog form fieldset legend dl textarea");
    add(Kind::paragraph, "p");
    add(Kind::heading, "h1 h2 h3 h4 h5 h6");
    add(Kind::preformatted, "pre listing xmp plaintext");
    add(Kind::quote, "blockquote");
    add(Kind::list, "ul ol menu dir");
    add(Kind::item, "li");
    add(Kind::term, "dt dd");
    add(Kind::table, "table");
    add(Kind::row_group, "thead tbody tfoot");
    add(Kind::row, "tr");
    add(Kind::cell, "td th");
    for (const std::string_view name :
         split("area base basefont br col embed frame hr img input link meta param source track wbr", ' ')) {
        tags[name].name = name;
        tags[name].is_void = true;
    }
    return tags;
}

}  // namespace

Tag look_up_tag(std::string_view lower_case_name) {
    static const auto tags = known_tags();
    const auto found = tags.find(lower_case_name);
    return found == tags.end() ? Tag{} : found->second;
}

}  // namespace recount::html
