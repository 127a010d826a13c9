#include <map>
#include <string>
#include <utility>

#include <fmt/format.h>

#include "base/text.hpp"
#include "convert/office/drawing.hpp"
#include "convert/office/number_format.hpp"

namespace recount::office {
namespace {

using xml::Node;
using Points = std::map<int, std::string>;

/// Of a title or a series' name, which is either typed in or copied from a cell.
std::string label_of(const Node& holder) {
    std::string text;
    for (const Node* line : holder.find_all("p")) {
        for (const Node* run : line->find_all("t")) {
            text += run->text();
        }
        text += ' ';
    }
    for (const Node* value : holder.find_all("v")) {
        text += value->text() + ' ';
    }
    return one_line(text);
}

/// The values that the chart keeps a copy of. The levels of grouped categories are joined.
Points points_of(const Node& source) {
    const bool has_numbers = source.find("numCache") || source["numLit"] || source.name == "numDim";
    const NumberFormat format(source.find("formatCode").text());
    Points points;
    for (const Node* point : source.find_all("pt")) {
        std::string text = (*point)["v"] ? (*point)["v"].text() : point->text();
        if (const auto value = has_numbers ? parse_number(text) : std::nullopt) {
            text = format.show(*value, false);
        }
        std::string& joined = points[number(point->attribute("idx"))];
        joined.append(joined.empty() ? "" : ", ").append(text);
    }
    return points;
}

/// Series side by side, with a column of categories before each one that has new ones.
class Columns {
public:
    void add(std::string_view name, const Node& categories, const Node& values) {
        if (Points points = points_of(categories); !points.empty() && points != categories_) {
            categories_ = std::move(points);
            add_column("", categories_);
        }
        add_column(name, points_of(values));
    }

    Block table() && {
        Table table;
        for (const auto& [place, text] : cells_) {
            table.add({.row = place.first, .column = place.second, .blocks = {paragraph(text)}});
        }
        return as_block(std::move(table));
    }

private:
    void add_column(std::string_view name, const Points& points) {
        cells_[{0, width_}] = name;
        for (const auto& [index, text] : points) {
            cells_[{index + 1, width_}] = text;
        }
        ++width_;
    }

    Points categories_;
    std::map<std::pair<std::size_t, std::size_t>, std::string> cells_;
    std::size_t width_ = 0;
};

Block read_data(const Node& chart_space) {
    const Node& plot = chart_space["chart"]["plotArea"];
    Columns columns;
    int count = 0;
    const auto name_of = [&](const Node& series) {
        const std::string name = label_of(series["tx"]);
        ++count;
        return name.empty() ? fmt::format("Series {}", count) : name;
    };
    for (const Node* series : plot.find_all("ser")) {
        const bool is_scatter = static_cast<bool>((*series)["yVal"]);
        columns.add(name_of(*series), (*series)[is_scatter ? "xVal" : "cat"],
                    (*series)[is_scatter ? "yVal" : "val"]);
    }
    // Waterfalls, tree maps and other newer kinds keep their data apart from the series.
    std::map<std::string_view, const Node*> data;
    for (const Node* set : chart_space["chartData"].find_all("data")) {
        data[set->attribute("id")] = set;
    }
    for (const Node* series : plot.find_all("series")) {
        if (const auto set = data.extract((*series)["dataId"].attribute("val"))) {
            columns.add(name_of(*series), (*set.mapped())["strDim"], (*set.mapped())["numDim"]);
        }
    }
    return std::move(columns).table();
}

}  // namespace

Blocks read_chart(const Node& chart_space, ChartData chart_data) {
    const Node& chart = chart_space["chart"];
    std::vector<std::string> axes;
    for (const Node* title : chart["plotArea"].find_all("title")) {
        if (std::string label = label_of((*title)["tx"]); !label.empty()) {
            axes.push_back(std::move(label));
        }
    }
    const std::string title = label_of(chart["title"]["tx"]);
    Blocks blocks;
    if (chart_data == ChartData::keep || !title.empty() || !axes.empty()) {
        blocks.push_back(paragraph(fmt::format(
            "Chart: {}{}", title, axes.empty() ? "" : fmt::format(" (axes: {})", join(axes, "; ")))));
    }
    if (chart_data == ChartData::keep) {
        blocks.push_back(read_data(chart_space));
    }
    return blocks;
}

}  // namespace recount::office
