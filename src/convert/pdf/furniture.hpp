#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "convert/pdf/page.hpp"

namespace recount::pdf {

struct Margin;

/// Running headers, footers and page numbers: text at the edge of a page that other pages repeat, or that has
/// the look of such text.
class Furniture {
public:
    /// Pages should be learnt well before they are stripped.
    void learn(const Page& page);

    /// Takes it off the page, and returns its text.
    std::vector<std::string> strip(Page& page, float body_size) const;

private:
    /// How many rows from the edge are furniture.
    [[nodiscard]] std::size_t count_rows(const Margin& margin, const Page& page, float body_size) const;
    [[nodiscard]] bool is_repeated(const Row& row, const Page& page) const;

    std::unordered_map<std::size_t, int> pages_with_;  ///< By a hash of the text and its height.
    int pages_ = 0;
    bool has_body_ = false;
};

}  // namespace recount::pdf
