#include "inference/transcription.hpp"

#include <fmt/format.h>

#include "base/files.hpp"
#include "base/stop.hpp"
#include "base/text.hpp"
#include "inference/http.hpp"
#include "inference/secrets.hpp"

namespace recount {
namespace {

Error refusal(const TranscriptionServer& server, const HttpResponse& answer, const std::string& key) {
    const int status = answer.status;
    const std::string words = complaint_in(answer.body, key);
    Error error{
        .code = ErrorCode::temporary,
        .problem = fmt::format("The transcription server {} answered HTTP {}{}.", url_origin(server.base_url),
                               status, words.empty() ? "" : " (" + words + ")"),
        .next_step = "`recount work` tries again."};
    if (status == 401 || status == 403) {
        error.next_step =
            "Check the key in the variable that speech.api_key_env names, then run `recount work`.";
    } else if (status == 400 || status == 413 || status == 415 || status == 422) {
        error.code = ErrorCode::bad_input;
        error.next_step = "Check speech.model and speech.language, then run `recount retry`.";
    } else if (status < 400 || status == 404 || status == 405) {
        error.next_step = "Check speech.model and speech.base_url, which usually ends in /v1.";
    }
    return error;
}

}  // namespace

std::string request_transcript(const TranscriptionServer& server, const std::string& wav) {
    const std::string key(server.api_key_env.empty() ? "" : trim(environment(server.api_key_env)));
    if (!server.api_key_env.empty() && key.empty()) {
        fail(ErrorCode::temporary, "The variable that speech.api_key_env names is not set.",
             "Put the transcription server's key in it, then run `recount work`.");
    }
    HttpRequest request{
        .url = server.base_url.substr(0, server.base_url.find_last_not_of('/') + 1) + "/audio/transcriptions",
        .bearer_token = key,
        .form = {{.name = "model", .value = server.model},
                 {.name = "response_format", .value = "verbose_json"},
                 {.name = "file", .value = wav, .file_name = "sound.wav"}},
        .silence_seconds = server.seconds,
        .total_seconds = server.seconds};
    if (!server.language.empty()) {
        request.form.push_back({.name = "language", .value = server.language});
    }
    Result<HttpResponse> answer = send(request);
    throw_if_stopped();
    if (!answer) {
        fail(ErrorCode::temporary, answer.error().problem,
             "Start the transcription server or correct speech.base_url, then run `recount work`.");
    }
    if (!answer->ok()) {
        throw Failure(refusal(server, *answer, key));
    }
    return std::move(answer->body);
}

}  // namespace recount
