#pragma once

#include "api/settings.hpp"
#include "domain/field_declaration.hpp"

namespace recount {

/// The preset's fields, and then those of `metadata.fields`, which replace any of the same name.
/// All is left at its default where the settings say nothing of fields, not even `metadata.fields: []`.
/// A wrong declaration fails with `ErrorCode::usage`.
[[nodiscard]] MetadataSettings metadata_settings_of(const Settings& settings);

}  // namespace recount
