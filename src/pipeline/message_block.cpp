#include "pipeline/message_block.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>

#include "base/hash.hpp"

namespace recount {
namespace {

constexpr std::int64_t first_stored_sequence = std::numeric_limits<std::int64_t>::min();

}  // namespace

void MessageBlock::add(const Message& message, std::string_view line, Conversation::Order order) {
    if (message.time) {
        const std::int64_t own_ms = message.time->unix_ms;
        last_ms_ = order == Conversation::Order::as_written ? std::max(last_ms_, own_ms) : own_ms;
    }
    ++count_;
    const std::int64_t in_file = order == Conversation::Order::newest_first ? -count_ : count_;
    MessageLine entry{.sort_ms = last_ms_,
                      .sequence = origin_ == Origin::store ? first_stored_sequence + count_ : in_file,
                      .modified_ms = modified_ms_,
                      .place = {.size = line.size()},
                      .is_attributed = message.speaker.role != Role::other,
                      .is_original = !message.is_copy,
                      .is_new = origin_ == Origin::file};
    std::memcpy(&entry.key, hash_fields({family_, message.key}).data.data(), sizeof entry.key);
    std::array<char, sizeof entry> header{};
    std::memcpy(header.data(), &entry, sizeof entry);
    bytes_.append(header.data(), header.size()).append(line);
}

Spool::Place MessageBlock::move_to(Spool& spool) {
    return spool.add(std::exchange(bytes_, {}));
}

void MessageBlock::read(const Spool& spool, Spool::Place block, std::vector<MessageLine>& lines) {
    const std::string bytes = spool.read(block);
    for (std::size_t at = 0; at < bytes.size();) {
        MessageLine& line = lines.emplace_back();
        std::memcpy(&line, &bytes[at], sizeof line);
        line.place.offset = block.offset + at + sizeof line;
        at += sizeof line + line.place.size;
    }
}

}  // namespace recount
