#include <fmt/format.h>

#include "base/decode.hpp"
#include "base/process.hpp"
#include "base/temporary_folder.hpp"
#include "base/text.hpp"
#include "convert/conversation.hpp"
#include "pipeline/annotations/annotating.hpp"
#include "pipeline/annotations/links.hpp"
#include "store/annotations.hpp"

namespace recount {
namespace {

constexpr DerivationKind remote_summary = DerivationKind::remote_summary;

void queue_links(Store& store) {
    auto transaction = store.transaction();
    remove_unused_annotation_jobs(store, remote_summary);
    for (const UnqueuedAnnotation& one : list_unqueued_annotations(store, remote_summary)) {
        add_job(store, annotation_queue(remote_summary), one.key, 1, one.time_ms);
    }
    transaction.commit();
}

std::string last_line_of(std::string_view text) {
    constexpr std::size_t longest = 300;
    text = trim(text);
    return one_line(utf8_prefix(decode_text(text.substr(text.rfind('\n') + 1)), longest));
}

/// What the command prints for the link.
std::string run_command(const Config& config, std::string program, const std::string& url) {
    const MultimodalSettings& settings = config.multimodal;
    const std::string name(file_name(program));
    std::vector<std::string> words = settings.remote_command;
    words.front() = std::move(program);
    words.push_back(url);          // It starts with "http", so it cannot be taken for an option.
    const TemporaryFolder folder;  // For the slides that it saves.
    ChildProcess command(std::move(words),
                         {.time = std::chrono::seconds(settings.remote_seconds),
                          .memory_bytes = config.providers.memory_bytes,
                          .advice = "See `limits.remote_media_seconds` and the limits of providers.",
                          .folder = folder.path(),
                          .output_bytes = config.providers.output_bytes});
    command.close_input();
    const std::string output = command.take(settings.remote_output_bytes + 1);
    if (output.size() > settings.remote_output_bytes) {
        fail(ErrorCode::limit,
             fmt::format("{} printed more than {} KB, and was stopped.", name,
                         settings.remote_output_bytes >> 10U),
             "Raise `limits.remote_media_output_kb`.");
    }
    const Exit exit = command.wait();
    std::string text(trim(plain_words(decode_text(output))));
    if (!exit.succeeded() || text.empty()) {
        fail(ErrorCode::bad_input,
             std::string(
                 trim(fmt::format("{} {}. {}", name, exit.succeeded() ? "printed nothing" : exit.describe(),
                                  last_line_of(command.error_tail())))));
    }
    return text;
}

/// Takes links one at a time, out of regard for the servers that are asked.
class LinkJobs {
public:
    LinkJobs(const Config& config, Summary& summary, std::int64_t& tried)
        : config_(config), summary_(summary), tried_(tried) {}

    void run(Store& store, const Job& job) {
        RetryPolicy lease = config_.retry;
        lease.lease_ms += config_.multimodal.remote_seconds * 1000;
        std::optional<Annotation> annotation = find_annotation(store, job.subject);
        if (!annotation || !find_annotated_part(store, job.subject) || !renew_lease(store, job, lease)) {
            (void)finish_job(store, job);
            return;
        }
        fetch(*annotation);
        auto transaction = store.transaction();
        if (finish_job(store, job)) {
            settle_annotation(store, *annotation);
            summary_.summarised_links += annotation->state == AnnotationState::done ? 1 : 0;
        }
        transaction.commit();
    }

private:
    void fetch(Annotation& annotation) {
        const MultimodalSettings& settings = config_.multimodal;
        const std::string program = require(find_remote_command(config_));
        if (tried_ >= settings.remote_links) {
            fail(ErrorCode::unavailable,
                 fmt::format("One run takes {} of them (limits.remote_media_links).", settings.remote_links),
                 "Run `recount work` for more.");
        }
        ++tried_;
        annotation.reason = refusal_of_link(annotation.reference);
        if (!annotation.reason.empty()) {
            annotation.state = AnnotationState::refused;
            return;
        }
        Result<std::string> text =
            attempt([&] { return run_command(config_, program, annotation.reference); });
        if (!text) {
            text.error().problem = fmt::format("{}: {}", annotation.reference, text.error().problem);
        }
        // In its other modes the command may have a model watch the video, and does not say which words are
        // whose.
        const EvidenceMode mode = settings.remote_video_mode == "transcript"
                                      ? EvidenceMode::source_expression
                                      : EvidenceMode::model_interpretation;
        annotation.texts.at(std::to_underlying(mode)) = require(std::move(text));
        annotation.state = AnnotationState::done;
        annotation.made_by = file_name(program);
    }

    const Config& config_;
    Summary& summary_;
    std::int64_t& tried_;
};

}  // namespace

Result<std::string> find_remote_command(const Config& config) {
    const std::string& name = config.multimodal.remote_command.front();
    if (const auto program = find_program(name)) {
        return std::filesystem::absolute(*program).string();
    }
    return std::unexpected(
        Error{.code = ErrorCode::unavailable,
              .problem = fmt::format("The program \"{}\" is not installed.", name),
              .next_step = "Install it, or set multimodal.remote_media_enrichment_command."});
}

std::int64_t pending_links(Store& store, const Config& config) {
    return config.multimodal.enables_remote_media ? count_pending_annotations(store, remote_summary) : 0;
}

void summarise_links(Store& store, const Config& config, Progress& progress, Summary& summary,
                     std::int64_t& tried) {
    if (!config.multimodal.enables_remote_media) {
        return;
    }
    const Queue queue = annotation_queue(remote_summary);
    queue_links(store);
    if (const std::int64_t count = count_jobs(store, queue); count > 0) {
        resume_jobs(store, queue);
        progress.begin("links", "links",
                       static_cast<std::uint64_t>(std::min(count, config.multimodal.remote_links)));
        LinkJobs jobs(config, summary, tried);
        JobWorkers workers(config, queue, progress);
        workers.run({}, [&](Store& own, const Job& job) { jobs.run(own, job); });
        workers.report(store, "Links", summary);
        attach_annotations(store, config, summary);
    }
    summary.unread_links = pending_links(store, config);
}

}  // namespace recount
