#pragma once

#include <vector>

#include "api/operation.hpp"
#include "pipeline/pipeline.hpp"

// What the operations that run stages share.

namespace recount {

/// Throws if no ingest has created it yet.
[[nodiscard]] Store& existing_store(const Call& call);

/// With what the call's `max_tokens`, `parallel_extractions` and `yes` allow of a model.
[[nodiscard]] Pipeline pipeline_for(const Call& call);
[[nodiscard]] std::vector<Parameter> model_parameters();
[[nodiscard]] Parameter consent_parameter();

[[nodiscard]] Answer answer_with(const Summary& summary);

}  // namespace recount
