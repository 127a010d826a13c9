#include "pipeline/model_access.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/decode.hpp"
#include "base/hash.hpp"
#include "base/text.hpp"
#include "inference/chat/lease.hpp"

namespace recount {
namespace {

/// The stage, a dash and a hash of all that is asked, so an answer fits its request in any store and on any
/// day.
std::string id_of(const ChatRequest& request) {
    const Digest text = hash_fields({request.instructions, request.input, request.schema});
    const Digest all = request.picture.empty() ? text : hash_fields({text.bytes(), request.picture});
    return fmt::format("{}-{}", request.stage, all.abbreviated(26));
}

const Backend& batch_backend(const std::vector<Backend>& pool, const ChatRequest& request) {
    const auto seeing = std::ranges::find_if(pool, &Backend::supports_vision);
    return request.picture.empty() || seeing == pool.end() ? pool.front() : *seeing;
}

std::vector<Backend> pool_for(const Config& config, const ModelOptions& options) {
    std::vector<Backend> pool = config.chat.pool();
    if (config.chat.extraction_backends.empty() && options.parallel) {
        pool.front().parallel_extractions = std::max(pool.front().parallel_extractions, *options.parallel);
    }
    return pool;
}

}  // namespace

CallTotals totals_of(const ModelCall& call) {
    return {.stage = call.stage,
            .model = call.model,
            .failed = call.succeeded ? 0 : 1,
            .prompt_tokens = call.usage.prompt_tokens,
            .completion_tokens = call.usage.completion_tokens};
}

ModelAccess::ModelAccess(const Config& config, const ModelOptions& options)
    : pool_(pool_for(config, options)),
      options_(options),
      gateway_(
          pool_, options.max_tokens, [this](const ModelCall& call) { record(call); },
          [this](const Backend& backend, std::int64_t tokens) { return permit(backend, tokens); }),
      store_(config.store, Store::Mode::create),
      shared_(store_, options.shared_budget) {}

std::size_t ModelAccess::parallelism() const {
    std::size_t slots = 0;
    for (const Backend& backend : pool_) {
        slots += backend.parallel_extractions;
    }
    return options_.is_batch ? 1 : std::min(slots, options_.parallel.value_or(slots));
}

bool ModelAccess::is_remote() const {
    return !options_.is_batch && std::ranges::any_of(pool_, &Backend::is_remote);
}

std::int64_t ModelAccess::report(Summary& summary) {
    summary.model_calls += std::exchange(calls_, 0);
    summary.model_tokens += tokens_;
    return std::exchange(tokens_, 0);
}

void ModelAccess::record(const ModelCall& call) {
    const std::scoped_lock lock(mutex_);
    ++calls_;
    tokens_ += call.usage.prompt_tokens + call.usage.completion_tokens;
    shared_.record(totals_of(call));
}

std::optional<std::shared_ptr<void>> ModelAccess::permit(const Backend& backend, std::int64_t tokens) {
    const std::scoped_lock lock(mutex_);
    const std::string lane = lane_name(backend);
    const auto slot = shared_.reserve(lane, backend.parallel_extractions, tokens);
    if (!slot) {
        return slot.error() == SharedCalls::Refusal::busy ? std::optional(std::shared_ptr<void>())
                                                          : std::nullopt;
    }
    return std::shared_ptr<void>(this, [this, lane, slot](void* /*unused*/) {
        const std::scoped_lock releasing(mutex_);
        (void)attempt([&] { shared_.release(lane, *slot); });  // It ends with a connection that is lost.
    });
}

std::optional<Result<ChatReply>> ModelAccess::imported_answer(const std::string& id,
                                                              const ChatRequest& request) {
    const std::scoped_lock lock(mutex_);
    std::string body = find_batch_answer(store_, id);
    if (body.empty()) {
        return std::nullopt;
    }
    const Backend& backend = batch_backend(pool_, request);
    Result<ChatReply> reply =
        read_completion({.status = 200, .body = std::move(body)}, backend, Dialect::of(backend), request, {})
            .reply;
    // One that was cut off stays, so that each round splits its request the same way. Any other fault is
    // asked again.
    if (!reply && reply.error().code != ErrorCode::limit) {
        remove_batch_answer(store_, id);
        return std::nullopt;
    }
    return reply;
}

Result<ChatReply> ModelAccess::ask(const ChatRequest& request) {
    const std::string id = id_of(request);
    if (auto answer = imported_answer(id, request)) {
        return *answer;
    }
    if (!options_.is_batch) {
        return gateway_.ask(request);
    }
    const std::scoped_lock lock(mutex_);
    if (options_.on_request && exported_.insert(id).second) {
        const Backend& backend = batch_backend(pool_, request);
        options_.on_request(
            Json::object({{"custom_id", id},
                          {"method", "POST"},
                          {"url", "/v1/chat/completions"},
                          {"body", Json::raw(request_body(backend, Dialect::of(backend), request))}}));
    }
    return std::unexpected(Error{
        .code = ErrorCode::unavailable,
        .problem = "Requests have no answer yet.",
        .next_step = "`recount batch export` writes them, and `recount batch import` reads the answers."});
}

ImportCounts import_batch(Store& store, const std::string& path, const Limits& limits) {
    FileStream bytes(path);
    TextStream text(bytes);
    JsonParser parser;
    ImportCounts counts;
    auto transaction = store.transaction();
    std::size_t number = 0;
    for (std::string_view line; !(line = text.read_line(limits.record_bytes)).empty();) {
        ++number;
        if (trim(line).empty()) {
            continue;
        }
        const JsonValue entry = parser.parse(line).value_or(JsonValue());
        const std::string_view id = entry["custom_id"].text();
        if (id.empty() || (!entry["response"] && !entry["error"])) {
            fail(ErrorCode::bad_input,
                 fmt::format("Line {} of {} is no answer of a batch: it needs a custom_id and a response.",
                             number, path),
                 "Nothing was imported. Give the batch's output file, not its input.");
        }
        const JsonValue body = entry["response"]["body"];
        const bool is_answer =
            body["choices"] && entry["response"]["status_code"].integer().value_or(200) == 200;
        ++(is_answer ? counts.answers : counts.failed);
        if (is_answer && save_batch_answer(store, id, body.dump())) {
            record_call(store,
                        {.stage = std::string(id.substr(0, id.find('-'))),
                         .model = body["model"].scalar() + " (batch)",
                         .prompt_tokens = body["usage"]["prompt_tokens"].integer().value_or(0),
                         .completion_tokens = body["usage"]["completion_tokens"].integer().value_or(0)});
        }
    }
    transaction.commit();
    return counts;
}

}  // namespace recount
