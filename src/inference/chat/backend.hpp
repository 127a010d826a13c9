#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace recount {

/// One model behind one OpenAI-compatible address. The members are named as the settings under `backend` are.
struct Backend {
    std::string name;
    std::string base_url;  ///< Empty where requests go through batch files alone.
    std::string model;
    std::string api_key_env;
    std::string structured_output_mode = "json_schema";
    std::string reasoning_effort;
    std::size_t parallel_extractions = 1;
    int timeout_seconds = 300;
    int max_retries = 2;
    int reasoning_tokens = 0;  ///< Added to each reply's allowance.
    bool supports_vision = false;

    /// Whether its address is outside this machine.
    [[nodiscard]] bool is_remote() const;
};

struct ChatSettings {
    Backend primary;
    std::vector<Backend> extraction_backends;

    /// The back ends that share the work of extraction; none where no model is set.
    [[nodiscard]] std::vector<Backend> pool() const;
    /// Whether one of those does.
    [[nodiscard]] bool supports_vision() const;
};

}  // namespace recount
