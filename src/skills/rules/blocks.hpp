#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "domain/representation.hpp"

namespace recount::skills {

/// Lines that are read in one way. No sentence crosses from one block to the next.
struct Block {
    enum class Kind : std::uint8_t { prose, heading, open_task, pasted, code };

    Span span;  ///< Without a list's marker or the fences.
    Kind kind = Kind::prose;
    std::string_view language;  ///< What a fence says.
};

/// Block quotes, logs, stack traces and unfenced code are `pasted`.
[[nodiscard]] std::vector<Block> find_blocks(std::string_view text, Span stretch);

}  // namespace recount::skills
