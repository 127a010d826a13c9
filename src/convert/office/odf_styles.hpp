#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "convert/office/block.hpp"
#include "convert/office/numbering.hpp"
#include "convert/xml.hpp"

namespace recount::office {

/// An OpenDocument's styles and list styles.
class OdfStyles {
public:
    /// The children of `office:styles` or `office:automatic-styles`. A name that comes again is replaced.
    void add(const xml::Node& list);

    /// Gives `block` the kind that its style stands for.
    void shape(std::string_view style, Block& block) const;
    /// `font` as the style changes it. Emphasis from the named style of a whole paragraph is no emphasis.
    [[nodiscard]] Font font(std::string_view style, Font font, int depth = 0) const;

    /// Bullets for a style that does not exist.
    [[nodiscard]] const ListLevels& list(std::string_view style) const;
    [[nodiscard]] const ListLevels& outline() const { return outline_; }

private:
    struct Style {
        std::string parent;
        std::optional<bool> bold;
        std::optional<bool> italic;
        std::optional<bool> struck;
        std::optional<bool> fixed_width;
        std::optional<bool> raised;
        std::optional<bool> hidden;
    };

    std::map<std::string, Style, std::less<>> styles_;
    std::map<std::string, ListLevels, std::less<>> lists_;
    ListLevels outline_;
};

}  // namespace recount::office
