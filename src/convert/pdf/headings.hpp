#pragma once

#include <map>
#include <string>
#include <vector>

#include "convert/pdf/blocks.hpp"

namespace recount::pdf {

/// Tells headings from other blocks, in the order of reading: by the file's outline, and else by their type.
class Headings {
public:
    explicit Headings(std::span<const Bookmark> outline);

    /// Zero if the block is no heading. `next` may be null.
    [[nodiscard]] int level_of(const Block& block, const Block* next, int page, const BodyStyle& body);

private:
    struct Heading {
        float size = 0;
        bool is_bold = false;
        bool is_capitals = false;
        int numbers = 0;  ///< Two in "3.1 Method".
        int level = 0;
        bool is_in_outline = false;

        [[nodiscard]] bool stands_out(std::string_view text, const Block& block, const Block* next,
                                      const BodyStyle& body) const;
        [[nodiscard]] bool is_above(const Heading& other) const;
    };

    [[nodiscard]] int outline_level(std::string_view text, int page);

    std::map<std::pair<int, std::string>, int> outline_;  ///< Levels by page and gist.
    std::vector<Heading> open_;
};

}  // namespace recount::pdf
