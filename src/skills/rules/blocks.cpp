#include "skills/rules/blocks.hpp"

#include <algorithm>
#include <array>

#include "base/markdown.hpp"
#include "base/text.hpp"
#include "skills/rules/words.hpp"

namespace recount::skills {
namespace {

using BlockKind = Block::Kind;

constexpr auto machine_starts = std::to_array<std::string_view>(
    {">",    "$ ",      "File \"", "Traceback ", "Caused by:", "//",     "/*",     "{",     "}",
     "<",    "npm ERR", "error:",  "error[",     "warning:",   "fatal:", "panic:", "ERROR", "WARN",
     "INFO", "DEBUG",   "FATAL",   "[ERROR",     "[WARN",      "[INFO",  "[DEBUG"});

bool is_machine_text(std::string_view line) {
    const bool is_frame = line.starts_with("at ") && line.ends_with(')');
    const bool is_code = line.ends_with('{') || line.ends_with(");");
    // A log's time has seconds, and a diary's has none.
    const std::string_view head = line.substr(0, 24);
    const bool is_stamped = std::ranges::count(head, ':') >= 2 && std::ranges::count_if(head, is_digit) >= 6;
    return is_frame || is_code || is_stamped ||
           std::ranges::any_of(machine_starts,
                               [&](std::string_view start) { return line.starts_with(start); });
}

/// A short line before a capital was ended on purpose, and a long one by wrapping.
bool goes_on(std::string_view previous, std::string_view line) {
    constexpr std::size_t min_wrapped_bytes = 60;
    return !previous.empty() && !previous.ends_with(':') && !line.starts_with('|') &&
           (previous.size() >= min_wrapped_bytes || !is_capital(line.front()));
}

Block block_of(std::string_view text, std::string_view whole_line) {
    std::string_view line = trim(whole_line.substr(list_marker_size(whole_line)));
    BlockKind kind = BlockKind::prose;
    if (heading_level(whole_line) != 0) {
        kind = BlockKind::heading;
    } else if (line.starts_with("[ ]") || line.starts_with("[x]")) {
        kind = line[1] == ' ' ? BlockKind::open_task : BlockKind::prose;
        line.remove_prefix(3);
    } else if (is_machine_text(line)) {
        kind = BlockKind::pasted;
    }
    const std::size_t start = line.empty() ? 0 : static_cast<std::size_t>(line.data() - text.data());
    return {{start, start + line.size()}, kind};
}

Block fenced_block(std::string_view text, std::string_view opening, std::size_t& offset) {
    const Fence fence = Fence::opened_by(opening);
    const std::string_view language = trim(trim(opening).substr(fence.length));
    Block block{{offset, offset}, BlockKind::code, language.substr(0, language.find(' '))};
    while (offset < text.size() && !fence.is_closed_by(next_line(text, offset))) {
        block.span.end = offset;
    }
    return block;
}

}  // namespace

std::vector<Block> find_blocks(std::string_view text, Span stretch) {
    text = text.substr(0, stretch.end);
    std::vector<Block> blocks;
    std::string_view previous;  // The line before, if its block may go on.
    for (std::size_t offset = stretch.start; offset < stretch.end;) {
        const std::string_view line = next_line(text, offset);
        if (Fence::opened_by(line)) {
            blocks.push_back(fenced_block(text, line, offset));
            previous = {};
            continue;
        }
        const Block block = block_of(text, line);
        const std::string_view words = block.span.of(text);
        if (!words.empty() && block.kind == BlockKind::prose && list_marker_size(line) == 0 &&
            goes_on(previous, words)) {
            blocks.back().span.end = block.span.end;
        } else if (!words.empty()) {
            blocks.push_back(block);
        }
        previous = block.kind == BlockKind::prose ? words : std::string_view();
    }
    return blocks;
}

}  // namespace recount::skills
