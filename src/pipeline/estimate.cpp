#include "pipeline/estimate.hpp"

#include <chrono>
#include <set>

#include "chunk/chunker.hpp"

namespace recount {
namespace {

constexpr int samples_per_format = 40;
constexpr std::size_t texts_to_time = 16;

// Rough figures for prose on one core of a current machine, for what a dry run cannot try.
constexpr double indexed_bytes_per_second = 12e6;
constexpr double usual_seconds_per_vector = 0.015;
constexpr double usual_chunk_bytes = 600;
constexpr double stored_per_text_byte = 2.4;
constexpr double stored_per_original_byte = 0.6;
constexpr double stored_per_chunk = 200;
constexpr double stored_per_vector = 480;

double seconds_for(const auto& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

/// Measures a file's records, and keeps none.
class SamplingSink final : public RecordSink {
public:
    explicit SamplingSink(const ConvertOptions& options) : options_(options) {}

    void add(Record record) override {
        Draft draft([&](const Description& /*description*/, const Part& part) {
            text_bytes += part.markdown.size();
        });
        record.write(record.bytes, draft);
        draft.finish();
        documents.insert(std::move(record.id));
    }
    void add(const Conversation& conversation, Message message) override {
        text_bytes += message.text.size();
        documents.insert(conversation.id);
    }
    void warn(std::string /*sentence*/) override {}
    void leave_out(std::string_view /*kind*/, std::string_view /*remedy*/) override {}
    void reject(const Error& /*error*/) override {}
    [[nodiscard]] const ConvertOptions& options() const override { return options_; }
    [[nodiscard]] bool is_owner(std::string_view /*name*/) const override { return false; }

    std::size_t text_bytes = 0;
    std::set<std::string> documents;

private:
    const ConvertOptions& options_;
};

/// A dry run starts no OCR, and sends no sound to a server.
ConvertOptions without_tools(ConvertOptions options) {
    options.media.reset();
    return options;
}

}  // namespace

Conversion Estimator::load(Task task, Stream& bytes, TaskPool& /*pool*/) {
    const std::scoped_lock lock(mutex_);
    if (const Result<void> looked = attempt([&] { look_at(task, bytes); }); !looked) {
        reader_.refuse(std::move(task), looked.error());
    }
    return {};
}

bool Estimator::wants_sample(const Format& format) const {
    return sampling_ == Sampling::some && format.samples < samples_per_format;
}

void Estimator::look_at(Task& task, Stream& bytes) {
    const Material& material = task.material;
    const auto size = static_cast<double>(material.size);
    if (task.is_linked_picture()) {
        kept_bytes_ += size;
        ++pictures_;
        reader_.keep_picture(task, bytes, true);
        return;
    }
    if (is_for_vision(task, config_)) {
        kept_bytes_ += size;
        ++pictures_;
        ++(task.known && task.known->was_ingested() ? changed_files_ : new_files_);
        reader_.accept(task, {});
        return;
    }
    if (task.has_records()) {
        Format& format = formats_[material.family + "/" + material.subproduct];
        format.bytes += size;
        if (wants_sample(format)) {
            sample_records(task, bytes, format);
        }
        reader_.accept(task, {});
        return;
    }
    if (reader_.turns_away(task, skip_reason_for_content(bytes.peek(Probe::head_bytes), material.source),
                           {})) {
        return;
    }
    const Result<Route> route = choose_route(task, bytes, config_);
    if (!route) {
        kept_bytes_ += material.size <= config_.keep_bytes && !task.assignment ? size : 0;
        throw Failure(route.error());
    }
    const Converter* native = route->native();
    const bool is_media = native != nullptr && native->find_tools != nullptr;
    provided_files_ += route->has_providers() ? 1 : 0;
    if (is_media) {
        ++media_files_;
        kept_bytes_ += size;
    } else {
        Format& format = formats_[native != nullptr ? std::string(native->name) : ""];
        format.bytes += size;
        if (native != nullptr && wants_sample(format) && material.size <= Original::piece_bytes) {
            sample_document(task, *native, bytes, format);
        }
    }
    ++(task.known && task.known->was_ingested() ? changed_files_ : new_files_);
    reader_.accept(task, {});
}

void Estimator::sample_records(const Task& task, Stream& bytes, Format& format) {
    const std::string front = bytes.take(Original::piece_bytes);
    const ConvertOptions options = without_tools(task.reading->convert);
    SamplingSink sink(options);
    format.sampled_seconds += seconds_for([&] {
        MemoryStream stream(front);
        // The front of a long file is cut off, which is no fault here.
        (void)attempt([&] { task.assignment->plan.reader(stream, sink); });
    });
    const auto text = static_cast<double>(sink.text_bytes);
    const auto records = static_cast<double>(sink.documents.size());
    ++format.samples;
    format.sampled_bytes += static_cast<double>(front.size());
    format.sampled_text += text;
    format.sampled_records += records;
    format.sampled_chunks += std::max(records, text / usual_chunk_bytes);
}

void Estimator::sample_document(const Task& task, const Converter& converter, Stream& bytes, Format& format) {
    const std::string front = bytes.take(Original::piece_bytes);
    Chunker chunker({});
    Draft draft([&](const Description& /*description*/, Part part) {
        const ChunkedPart chunked = chunker.chunk(std::move(part));
        format.sampled_text += static_cast<double>(chunked.part.markdown.size());
        format.sampled_chunks += static_cast<double>(chunked.chunks.size());
        if (!chunked.chunks.empty() && sampled_texts_.size() < texts_to_time) {
            sampled_texts_.emplace_back(
                chunked.chunks[chunked.chunks.size() / 2].span.of(chunked.part.markdown));
        }
    });
    ++format.samples;
    format.sampled_bytes += static_cast<double>(front.size());
    format.sampled_seconds += seconds_for([&] {
        MemoryStream stream(front);
        // A file that fails gives no text in the real run either.
        (void)attempt([&] {
            converter.convert({.name = task.material.source,
                               .bytes = stream,
                               .options = without_tools(task.reading->convert)},
                              draft);
            draft.finish();
        });
    });
}

double Estimator::seconds_per_vector() const {
    // A dry run neither downloads a model nor sends text to a server.
    if (!config_.embedding || config_.embedding->provider != "local" || sampled_texts_.empty()) {
        return usual_seconds_per_vector;
    }
    const auto embedder = open_embedder(*config_.embedding, Download::never);
    if (!embedder) {
        return usual_seconds_per_vector;
    }
    return seconds_for([&] { (void)(*embedder)->embed_passages(sampled_texts_); }) /
           static_cast<double>(sampled_texts_.size());
}

void Estimator::complete(Summary& summary, Stage through, ModelEstimate waiting) const {
    double records = 0;
    double text = 0;
    double chunks = 0;
    double converting = 0;
    double disk = kept_bytes_;
    for (const auto& [name, format] : formats_) {
        const double scale = format.sampled_bytes > 0 ? format.bytes / format.sampled_bytes : 0;
        text += scale > 0 ? format.sampled_text * scale : format.bytes;
        chunks += scale > 0 ? format.sampled_chunks * scale : format.bytes / usual_chunk_bytes;
        records += format.sampled_records * scale;
        converting += format.sampled_seconds * scale;
        disk += format.bytes * stored_per_original_byte;
    }
    const auto threads = static_cast<double>(config_.threads);
    const double vectors = through >= Stage::embed && config_.embedding ? chunks : 0;
    const double to_search = (converting / threads) + (text / indexed_bytes_per_second);
    disk += (text * stored_per_text_byte) + (chunks * stored_per_chunk) + (vectors * stored_per_vector);
    summary.documents.added = new_files_ + static_cast<std::int64_t>(records);
    summary.documents.changed = changed_files_;
    if (provided_files_ > 0) {
        summary.notes.push_back(
            "The estimate leaves out the time that providers take. Files that go to one: " +
            std::to_string(provided_files_) + ".");
    }
    if (media_files_ > 0) {
        summary.notes.push_back("The estimate leaves out OCR and transcription. Pictures and recordings: " +
                                std::to_string(media_files_) + ".");
    }
    summary.estimate = {
        .chunks = static_cast<std::int64_t>(chunks),
        .seconds_to_search = to_search,
        .seconds_in_all = to_search + (vectors > 0 ? vectors * seconds_per_vector() / threads : 0),
        .disk_bytes = static_cast<std::uint64_t>(disk)};
    waiting.add_openings(text, records + static_cast<double>(new_files_ + changed_files_), through);
    waiting.add_texts(text, records + static_cast<double>(new_files_ + changed_files_), through);
    waiting.add_pictures(pictures_, through);
    summary.estimate->model_calls = waiting.calls();
    summary.estimate->model_tokens = waiting.tokens();
}

}  // namespace recount
