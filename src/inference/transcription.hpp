#pragma once

#include <string>

namespace recount {

/// A server with OpenAI's `/audio/transcriptions`.
struct TranscriptionServer {
    std::string base_url;
    std::string model;
    std::string api_key_env;
    std::string language;  ///< Empty to have it detected.
    int seconds = 0;
};

/// The server's JSON for a WAV file. Throws a Failure: `ErrorCode::bad_input` where it refuses this request,
/// and `ErrorCode::temporary` where a later one may pass.
[[nodiscard]] std::string request_transcript(const TranscriptionServer& server, const std::string& wav);

}  // namespace recount
