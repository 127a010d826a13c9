#pragma once

#include <cstdint>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

#include "base/spool.hpp"
#include "sources/exports/record_sink.hpp"

namespace recount {

/// What merging needs to know of a line of a transcript, which itself stays in the spool.
struct MessageLine {
    std::int64_t sort_ms = 0;
    std::int64_t sequence = 0;  ///< Orders lines of one time. Those that are stored already come first.
    std::int64_t key = 0;
    std::int64_t modified_ms = 0;  ///< Of its file.
    Spool::Place place;
    bool is_attributed = false;  ///< Its speaker is more than just somebody.
    bool is_original = false;
    bool is_new = false;
};

/// Gathers the messages that one file has for one conversation into blocks for the spool.
class MessageBlock {
public:
    enum class Origin : std::uint8_t { file, store };

    MessageBlock(std::string_view family, Origin origin, std::int64_t modified_ms)
        : family_(family), origin_(origin), modified_ms_(modified_ms) {}

    /// `line` is the message's in a transcript.
    void add(const Message& message, std::string_view line, Conversation::Order order);
    [[nodiscard]] std::size_t size() const { return bytes_.size(); }
    /// Later messages go on in the same order.
    [[nodiscard]] Spool::Place move_to(Spool& spool);

    static void read(const Spool& spool, Spool::Place block, std::vector<MessageLine>& lines);

private:
    std::string_view family_;
    Origin origin_;
    std::int64_t modified_ms_;
    std::int64_t last_ms_ = std::numeric_limits<std::int64_t>::min();
    std::int64_t count_ = 0;
    std::string bytes_;
};

}  // namespace recount
