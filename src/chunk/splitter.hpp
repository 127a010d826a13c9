#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace recount {

enum class SplitStrategy : std::uint8_t { markdown, recursive };

constexpr auto names_of(SplitStrategy /*unused*/) {
    return std::to_array<std::string_view>({"markdown", "recursive"});
}

/// Sizes are in code points.
struct Splitter {
    SplitStrategy strategy = SplitStrategy::markdown;
    std::size_t size = 0;
    std::size_t overlap = 0;
};

/// Overlapping windows, for export alone. They are those of LangChain's `RecursiveCharacterTextSplitter` as
/// RAGWire sets it up, so a separator at a cut is dropped, and a run of separators becomes one.
[[nodiscard]] std::vector<std::string> split_into_windows(std::string_view text, const Splitter& splitter);

}  // namespace recount
