#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "convert/providers/settings.hpp"
#include "domain/provenance.hpp"

namespace recount {

/// Whether a file's converter or a provider has this ID, and not an export's family.
[[nodiscard]] bool is_file_converter(std::string_view id);

/// The converter that a file with this extension would go to first today, were it converted again; none if
/// `made` is as today's would be.
[[nodiscard]] std::optional<std::string> newer_converter(std::string_view extension, const Provenance& made,
                                                         const ProviderSettings& settings);

}  // namespace recount
