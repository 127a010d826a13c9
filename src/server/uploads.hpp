#pragma once

#include <filesystem>
#include <string>

#include "api/workspace.hpp"
#include "base/json_output.hpp"
#include "server/http.hpp"

// An upload waits in the store as uploads/ID/NAME, and is removed once it is ingested. What came of it is
// then in the store's materials, so nothing else has to be kept, or forgotten.

namespace recount {

/// Returns its ID once the body is safe on disk. The same name and bytes give the same ID.
[[nodiscard]] std::string receive_upload(const Workspace& workspace, const std::string& name,
                                         const http::Request& request);

[[nodiscard]] bool is_waiting_upload(const Workspace& workspace, const std::string& id);

/// What the source of each of its materials starts with.
[[nodiscard]] std::string upload_source(const std::string& id);

/// Makes all that wait searchable by keyword. The first fault is thrown once the others have had their turn.
void ingest_uploads(Workspace& workspace);

}  // namespace recount
