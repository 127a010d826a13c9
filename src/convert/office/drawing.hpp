#pragma once

#include <span>

#include "convert/office/block.hpp"
#include "convert/office/package.hpp"

/// DrawingML: the text, tables, charts and diagrams that Word, PowerPoint and Excel share.
namespace recount::office {

/// The paragraphs of a `txBody`. `list_styles` say which levels have bullets, the nearest style first.
[[nodiscard]] Blocks read_text_body(const xml::Node& body, const Member& member,
                                    std::span<const xml::Node* const> list_styles = {});

/// A worksheet's charts show cells that are written anyway.
enum class ChartData : std::uint8_t { keep, omit };

/// What a `graphicData` element holds, if that is a table, a chart or a SmartArt diagram.
[[nodiscard]] Blocks read_graphic(const xml::Node& data, const Member& member,
                                  ChartData chart_data = ChartData::keep);

[[nodiscard]] Blocks read_chart(const xml::Node& chart_space, ChartData chart_data);

/// Of a `cNvPr` or `docPr` element.
[[nodiscard]] std::string_view description_of(const xml::Node& properties);

}  // namespace recount::office
