#include "chunk/splitter.hpp"

#include <algorithm>
#include <deque>
#include <span>

#include <unicode/uchar.h>

#include "base/text.hpp"

namespace recount {
namespace {

using Separators = std::span<const std::string_view>;

/// The best place to cut comes first. The empty one stands between any two characters.
constexpr auto separators =
    std::to_array<std::string_view>({"\n\n## ", "\n\n### ", "\n\n#### ", "\n\n", "\n", " ", ""});
constexpr std::size_t heading_separators = 3;

/// Without Unicode white space at its ends.
std::string_view stripped(std::string_view text) {
    std::size_t start = text.size();
    std::size_t end = start;
    for (std::size_t at = 0; at < text.size();) {
        const std::size_t before = at;
        if (u_isspace(static_cast<UChar32>(next_code_point(text, at))) == 0) {
            start = std::min(start, before);
            end = at;
        }
    }
    return text.substr(start, end - start);
}

/// Joins pieces that are shorter than a window.
class WindowFiller {
public:
    WindowFiller(const Splitter& splitter, std::string_view separator, std::vector<std::string>& windows)
        : splitter_(splitter), separator_(separator), windows_(windows) {}

    void add(std::string_view piece, std::size_t length) {
        if (size_with(length) > splitter_.size) {
            emit();
            while (!pieces_.empty() && (size_ > splitter_.overlap || size_with(length) > splitter_.size)) {
                size_ -= count_code_points(pieces_.front()) + (pieces_.size() > 1 ? separator_.size() : 0);
                pieces_.pop_front();
            }
        }
        size_ = size_with(length);
        pieces_.push_back(piece);
    }

    /// What follows has no overlap with it.
    void close() {
        emit();
        pieces_.clear();
        size_ = 0;
    }

private:
    [[nodiscard]] std::size_t size_with(std::size_t length) const {
        return size_ + length + (pieces_.empty() ? 0 : separator_.size());
    }

    void emit() {
        std::string joined;
        for (const std::string_view piece : pieces_) {
            joined.append(joined.empty() ? "" : separator_).append(piece);
        }
        if (const std::string_view window = stripped(joined); !window.empty()) {
            windows_.emplace_back(window);
        }
    }

    const Splitter& splitter_;
    std::string_view separator_;
    std::vector<std::string>& windows_;
    std::deque<std::string_view> pieces_;
    std::size_t size_ = 0;
};

std::string_view take_piece(std::string_view& text, std::string_view separator) {
    std::size_t end = 0;
    if (separator.empty()) {
        (void)next_code_point(text, end);
    } else {
        end = std::min(text.find(separator), text.size());
    }
    const std::string_view piece = text.substr(0, end);
    text.remove_prefix(std::min(text.size(), end + separator.size()));
    return piece;
}

void add_windows(std::string_view text, Separators choices, const Splitter& splitter,
                 std::vector<std::string>& windows) {
    const auto chosen =
        std::ranges::find_if(choices, [&](std::string_view one) { return text.contains(one); });
    WindowFiller filler(splitter, *chosen, windows);
    while (!text.empty()) {
        const std::string_view piece = take_piece(text, *chosen);
        if (const std::size_t length = count_code_points(piece);
            length >= splitter.size && !chosen->empty()) {
            filler.close();
            add_windows(piece, {std::next(chosen), choices.end()}, splitter, windows);
        } else if (length > 0) {
            filler.add(piece, length);
        }
    }
    filler.close();
}

}  // namespace

std::vector<std::string> split_into_windows(std::string_view text, const Splitter& splitter) {
    const std::size_t first = splitter.strategy == SplitStrategy::markdown ? 0 : heading_separators;
    std::vector<std::string> windows;
    add_windows(text, Separators(separators).subspan(first), splitter, windows);
    return windows;
}

}  // namespace recount
