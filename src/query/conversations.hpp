#pragma once

#include "query/pool.hpp"

namespace recount {

/// Brings in the turns around the `count` best entrants, and lets them share words and score.
void follow_conversations(Pool& pool, Scope& scope, const Evidence& evidence, std::size_t count);

/// Where the query names one who speaks in a conversation, what the others say in it counts less.
void prefer_named_speakers(Pool& pool, const Query& query);

}  // namespace recount
