#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "store/objects.hpp"

namespace recount {

/// The current version of a conversation, which new messages are merged into.
struct MergeBase {
    Original original;
    std::int64_t modified_ms = 0;
    std::string converter;
};

[[nodiscard]] std::optional<MergeBase> find_merge_base(Store& store, std::string_view document_id);

/// Whether any conversation was committed with this among its `message_keys`.
[[nodiscard]] bool has_message_key(Store& store, std::int64_t key);

}  // namespace recount
