#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "domain/names.hpp"

namespace recount {

/// What a search is in. The texts of both are rows of `chunks`, but each has its own keyword index and
/// vectors, so that neither slows the other or skews its ranking. The numbers are stored.
/// Entities' profiles have vectors but no keywords.
enum class Corpus : std::uint8_t { passages = 0, claims = 1, profiles = 2 };

/// Of those that `search` takes.
constexpr auto names_of(Corpus /*unused*/) {
    return std::to_array<std::string_view>({"passages", "claims"});
}

}  // namespace recount
