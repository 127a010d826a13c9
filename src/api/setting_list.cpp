#include <array>

#include "api/settings.hpp"

namespace recount {
namespace {

constexpr std::string_view converter_order = "[marker|docling|markitdown|native]";
constexpr std::string_view order_help =
    "The converters to try on files with this extension, in order. Any extension can have such a key.";

constexpr auto settings = std::to_array<Setting>({
    {"ingest.threads", "0", "0..1024", "Threads that convert and embed; 0 is one for each core."},
    {"ingest.keep_mb", "64", "0..1000000",
     "The largest file without a converter that is copied into the store."},
    {"ingest.manifests_kept", "100", "1..1000000", "How many runs' manifests stay in the store."},
    {"convert.charset", "", "", "The encoding of text that does not state its own; empty is UTF-8."},
    {"convert.date_order", "auto", "auto|day_first|month_first",
     "How to read a chat whose dates, such as 03/05/24, could be either."},
    {"convert.order.pdf", "native", converter_order, order_help},
    {"convert.order.docx", "native", converter_order, order_help},
    {"convert.provider_jobs", "2", "1..1024", "Providers' programs that run at once."},
    {"google_takeout.relevance_mode", "skill_relevant", "skill_relevant|off",
     "With off, all of a Takeout is read but passwords, payments, tokens and access logs."},
    {"google_takeout.gmail_mode", "metadata_plus_sent", "metadata_plus_sent|all|off",
     "Which mail keeps its body: what you sent, or all. With off, no mail is read."},
    {"google_takeout.youtube_enrichment", "detailed", "detailed|off",
     "Whether a watched video keeps its channel and link, or only its title."},
    {"google_takeout.photos_mode", "fast_vision", "fast_vision|off",
     "Whether a sample of each folder's photos is read."},
    {"google_takeout.max_photo_vision_samples_per_folder", "8", "0..1000000", "The size of that sample."},
    {"google_takeout.drive_mode", "selective_docs", "selective_docs|all|off",
     "Which of Drive's files are read: documents and code, all, or none."},
    {"export.tree", "", "", "A folder in which `export tree` is kept fresh."},
    {"export.obsidian", "", "", "A folder in which `export obsidian` is kept fresh."},
    {"export.skills", "", "", "A folder in which `export skills` is kept fresh."},
    {"export.viewer", "", "", "A folder in which `export viewer` is kept fresh."},
    {"export.public_viewer", "", "", "A folder in which `export viewer --public` is kept fresh."},
    {"export.public_obsidian", "", "", "A folder in which `export obsidian --public` is kept fresh."},
    {"export.public_skills", "", "", "A folder in which `export skills --public` is kept fresh."},
    {"limits.whole_file_mb", "256", "1..2000", "The largest file of a format that cannot be streamed."},
    {"limits.record_mb", "128", "1..1000", "The largest line, row, message or record."},
    {"limits.archive_depth", "8", "1..64", "Archives inside archives."},
    {"limits.archive_members", "5000000", "1..1000000000", "Members of one archive, nested ones included."},
    {"limits.expansion_ratio", "300", "1..1000000", "Unpacked bytes for each packed byte, once past 256 MB."},
    {"limits.pdf_seconds", "120", "1..86400", "How long the PDF reader may take over one file."},
    {"limits.pdf_memory_mb", "1024", "32..1000000", "The memory that one PDF reader may use."},
    {"limits.provider_seconds", "1800", "1..1000000", "A provider's time for one file."},
    {"limits.provider_memory_mb", "8192", "16..10000000", "Its memory, with all that it starts."},
    {"limits.provider_output_mb", "256", "1..2000", "What it may write for one file."},
    {"work.max_attempts", "5", "1..100", "Failures after which a job is a dead letter."},
    {"work.backoff_ms", "1000", "0..3600000", "The pause after a job's first failure; it doubles with each."},
    {"work.lease_ms", "600000", "100..86400000", "How long a job is left to a worker that has gone silent."},
    {"server.hosts", "", "", "Other names that the server answers to, parted by commas."},
    {"server.read_ms", "30000", "1..3600000", "How long a served request may wait and read."},
    {"server.upload_mb", "1024", "1..1048576", "The largest upload."},
    {"embedding.provider", "local", "local|openai_compatible|none", "What makes the vectors."},
    {"embedding.model", "", "",
     "A name on the Hugging Face hub, a folder, or the server's name for its model."},
    {"embedding.base_url", "", "", "The server's address, up to and including /v1."},
    {"embedding.api_key_env", "", "", "The environment variable that holds the server's key."},
    {"embedding.query_prefix", "", "", "Put before each query, for models that were trained with one."},
    {"embedding.passage_prefix", "", "", "Put before each passage, likewise."},
    {"skills.backend", "auto", "auto|rules", "With auto, skills are read by whoever makes a text's claims."},
    {"graph_scoring.parallel_scores", "1", "1..256", "How many skills a chat model may score at once."},
    {"graph_refresh.live_checkpoints_enabled", "false", "true|false",
     "Whether to score skills while a run is still finding evidence."},
    {"graph_refresh.live_checkpoint_material_interval", "25", "1..1000000",
     "How many new records a scoring on the way waits for."},
    {"graph_refresh.live_checkpoint_min_interval_seconds", "1800", "0..1000000",
     "How long it waits since the last one."},
    {"graph_refresh.small_run_live_checkpoint_material_limit", "10", "0..1000000",
     "A run of at most this many texts scores after each that has evidence."},
    {"claims.backend", "auto", "auto|rules", "With auto, a chat model extracts new text once one is set."},
    {"claims.roles", "owner,other", "[owner|other|assistant|tool|system|thinking]",
     "Whose turns yield claims."},
    {"claims.request_characters", "4000", "200..200000",
     "How much of a document one request to the model takes."},
    {"claims.section_summaries", "false", "true|false",
     "Whether the model passes on a short summary, which is never evidence."},
    {"entities.auto_merge_enabled", "false", "true|false",
     "Whether a short form or variant that fits only one entity is merged without review."},
    {"facts.backend", "auto", "auto|rules|model",
     "With auto, a chat model reads for facts the claims that a model made; with model, all claims."},
    {"ingest.parallel_extractions", "1", "1..256", "How many calls to the chat model may run at once."},
    {"backend.provider", "openai_compatible", "openai_compatible", "The protocol of the chat model."},
    {"backend.api_style", "chat_completions", "chat_completions", "The endpoint of the chat model."},
    {"backend.model", "", "", "The server's name for the chat model; empty uses the built-in rules."},
    {"backend.base_url", "", "", "The server's address, up to and including /v1."},
    {"backend.api_key_env", "", "", "The environment variable that holds the server's key, if it needs one."},
    {"backend.structured_output_mode", "json_schema", "json_schema|json_object",
     "How a reply's shape is asked for."},
    {"backend.reasoning_effort", "", "", "Sent as it is, such as none or low; empty sends nothing."},
    {"backend.reasoning_tokens", "0", "0..200000",
     "Added to each reply's allowance, for a model that thinks first."},
    {"backend.timeout_seconds", "300", "1..86400", "The deadline of one call."},
    {"backend.max_retries", "2", "0..10",
     "How often a call that may pass is made again before its job backs off."},
    {lanes_key, "", "", "A list of back ends that share extraction, each with its own parallel_extractions."},
});

}  // namespace

std::span<const Setting> all_settings() {
    return settings;
}

}  // namespace recount
