#include "convert/rtf/destinations.hpp"

#include <array>
#include <unordered_map>
#include <utility>

#include "base/text.hpp"

namespace recount::rtf {

std::optional<Destination> destination_of(std::string_view word) {
    using enum Destination;
    static const auto destinations = [] {
        constexpr auto words = std::to_array<std::pair<Destination, std::string_view>>({
            {skipped, "colortbl filetbl listtable listoverridetable revtbl nonshppict shprslt xe tc rxe txe"},
            {skipped, "pn pntxta pntxtb ftnsep ftnsepc aftnsep aftnsepc mmathPict mmathPr printim buptim"},
            {wrapper, "info shp shpgrp shpinst shppict picprop sp do"},
            {picture, "pict NeXTGraphic"},
            {object, "object"},
            {equation, "moMath moMathPara"},
            {unicode_version, "ud"},
            {font_table, "fonttbl"},
            {style_sheet, "stylesheet"},
            {created, "creatim"},
            {saved, "revtim"},
            {field_result, "fldrslt"},
            {html_tag, "htmltag"},
            {title, "title"},
            {author, "author"},
            {comment_author, "atnauthor"},
            {field_code, "fldinst"},
            {list_label, "listtext pntext"},
            {property_name, "sn"},
            {property_value, "sv"},
            {footnote, "footnote"},
            {comment, "annotation"},
            {text_box, "shptxt dptxbxtext"},
            {running_text, "header headerl headerr headerf footer footerl footerr footerf"},
        });
        std::unordered_map<std::string_view, Destination> map;
        for (const auto& [destination, names] : words) {
            for (const std::string_view name : split(names, ' ')) {
                map.emplace(name, destination);
            }
        }
        return map;
    }();
    const auto found = destinations.find(word);
    return found == destinations.end() ? std::nullopt : std::optional(found->second);
}

std::string_view character_of(std::string_view word) {
    static const std::unordered_map<std::string_view, std::string_view> characters{
        {"line", "\n"},    {"tab", "\t"},   {"~", " "},         {"_", "-"},         {"emdash", "—"},
        {"endash", "–"},   {"bullet", "•"}, {"emspace", " "},   {"enspace", " "},   {"qmspace", " "},
        {"lquote", "‘"},   {"rquote", "’"}, {"ldblquote", "“"}, {"rdblquote", "”"}, {"zwnj", "\u200C"},
        {"zwj", "\u200D"}, {"page", "\n"},  {"column", "\n"}};
    const auto found = characters.find(word);
    return found == characters.end() ? std::string_view() : found->second;
}

}  // namespace recount::rtf
