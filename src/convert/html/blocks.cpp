#include "convert/html/blocks.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "convert/markup.hpp"

namespace recount::html {
namespace {

/// Deeper items and quotes are written at this depth, since every line pays for each level.
constexpr std::size_t max_depth = 16;

}  // namespace

void BlockWriter::open_item(std::string_view marker) {
    open_.push_back(
        {.first = std::string(marker) + " ", .rest = std::string(marker.size() + 1, ' '), .is_item = true});
}

void BlockWriter::reopen_item(std::string_view marker) {
    open_item(marker);
    open_.back().has_text = in_list_;
}

void BlockWriter::open_quote() {
    open_.push_back({.first = "> ", .rest = "> "});
}

void BlockWriter::close() {
    open_.pop_back();
}

void BlockWriter::end_list() {
    in_list_ = in_list_ && std::ranges::any_of(open_, &Container::is_item);
}

void BlockWriter::block(std::string_view markdown) {
    if (markdown.empty()) {
        return;
    }
    std::string first;
    std::string rest;
    std::string gap;  // The empty line before this block, inside the containers that it shares with the last.
    const Container* opening = nullptr;
    for (Container& container : std::span(open_).first(std::min(open_.size(), max_depth))) {
        opening = opening == nullptr && !container.has_text ? &container : opening;
        gap += container.has_text ? container.rest : "";
        first += container.has_text ? container.rest : container.first;
        rest += container.rest;
        container.has_text = true;
    }
    const std::string lines = markup::prefix_lines(markdown, first, rest);
    const bool is_tight = in_list_ && opening != nullptr && opening->is_item;
    if (gap.empty() && (!is_tight || draft_.is_part_full())) {
        draft_.block(lines);
    } else {
        gap.resize(gap.find_last_not_of(' ') + 1);
        draft_.verbatim((is_tight ? "" : gap + "\n") + lines + "\n");
    }
    in_list_ = std::ranges::any_of(open_, &Container::is_item);
}

void BlockWriter::blocks(const std::function<void(Draft&)>& write) {
    if (open_.empty()) {
        in_list_ = false;
        write(draft_);
    } else {
        block(markup::capture(write));
    }
}

}  // namespace recount::html
