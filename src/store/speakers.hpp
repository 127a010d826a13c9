#pragma once

#include <span>
#include <string>
#include <vector>

#include "domain/ids.hpp"
#include "domain/representation.hpp"
#include "store/store.hpp"

namespace recount {

/// Remembers names and native IDs as the owner's, also for what is stored already.
void add_owners(Store& store, std::span<const std::string> names);
[[nodiscard]] std::vector<std::string> list_owners(Store& store);

/// The speaker's role once the owner's names are taken into account.
[[nodiscard]] Role effective_role(Store& store, const Speaker& speaker);

[[nodiscard]] SpeakerId put_speaker(Store& store, const Speaker& speaker);

}  // namespace recount
