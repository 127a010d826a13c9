#include "convert/outline/outline.hpp"

#include <utility>

#include <fmt/format.h>

#include "base/error.hpp"

namespace recount::outline {
namespace {

constexpr std::size_t max_depth = 512;
constexpr std::size_t window_bytes = std::size_t{128} * 1024;
constexpr std::size_t line_bytes = 5;  // The bullet, the colon and the line's end.

}  // namespace

void Outline::open(std::string_view key, Shape shape) {
    if (open_.size() > max_depth) {
        fail(ErrorCode::limit, fmt::format("Its values are nested more than {} levels deep.", max_depth));
    }
    open_.push_back({.datum = {.key = std::string(key), .shape = shape}});
}

void Outline::value(std::string_view key, std::string text) {
    const std::size_t bytes = text.size();
    add({.key = std::string(key), .text = std::move(text), .bytes = bytes});
}

void Outline::close() {
    if (open_.back().is_spilled) {
        spill();
        open_.pop_back();
        ++open_.back().written;
        return;
    }
    Datum closed = std::move(open_.back().datum);
    open_.pop_back();
    if (closed.children.empty()) {
        closed = {.key = std::move(closed.key), .text = closed.shape == Shape::list ? "[]" : "{}"};
    }
    add(std::move(closed));
}

void Outline::add(Datum child) {
    Datum& parent = open_.back().datum;
    child.bytes += child.key.size() + line_bytes;
    parent.bytes += child.bytes;
    parent.children.push_back(std::move(child));
    if (parent.bytes > window_bytes) {
        spill();
    }
}

/// Writes what each open level holds, from the outermost in, which is the order of the file.
void Outline::spill() {
    Path path;
    for (std::size_t depth = 0; depth < open_.size(); ++depth) {
        Level& level = open_[depth];
        // The file's first value is usually its only one, and needs no name.
        if (depth > 1 || (depth == 1 && open_[0].written > 0)) {
            path.push_back(step_name(level.datum, open_[depth - 1].written));
        }
        if (!level.datum.children.empty()) {
            layout_.write(level.datum.children, level.written, path);
        }
        level.written += level.datum.children.size();
        level.datum.children.clear();
        level.datum.bytes = 0;
        level.is_spilled = true;
    }
}

void Outline::finish() {
    while (open_.size() > 1) {
        close();
    }
    Level& file = open_.front();
    if (file.written == 0 && file.datum.children.size() == 1 &&
        file.datum.children[0].shape != Shape::value) {
        layout_.write(file.datum.children[0].children, 0, {});
    } else {
        spill();
    }
}

}  // namespace recount::outline
