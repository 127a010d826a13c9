#include "pipeline/estimate.hpp"

#include <chrono>

#include "base/files.hpp"
#include "base/stop.hpp"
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

}  // namespace

void Estimator::put(Outcome outcome) {
    const auto* settled = std::get_if<MaterialOutcome>(&outcome);
    if (settled != nullptr && settled->material.status != MaterialStatus::opened) {
        summary_.count(settled->material, settled->was_tracked);
        summary_.documents.unchanged += settled->was_read ? 0 : settled->material.documents;
    }
}

void Estimator::look_at(Store& store, Scan& scan, MaterialReader& reader) {
    for (const PendingFile& file : scan.pending) {
        const Task task = scan.task_for(store, file);
        const Result<void> looked = attempt([&] {
            FileStream bytes(task.material.path);
            if (!is_archive(task.material.path, bytes.peek(Probe::head_bytes))) {
                look_at(task, bytes, reader);
                return;
            }
            require(read_archive(
                task.material.path, rules_, config_.limits,
                [&](const Member& member, Stream& inside) {
                    Task inner = scan.task_for(store, task, member);
                    if (!reader.turns_away(inner, member.skip_reason, member.error)) {
                        look_at(std::move(inner), inside, reader);
                    }
                },
                scan.root.relative_path_of(task.material)));
            scan.archives_read.insert(task.material.path);
        });
        if (!looked) {
            reader.refuse(task, looked.error());
        }
    }
}

void Estimator::look_at(Task task, Stream& bytes, MaterialReader& reader) {
    throw_if_stopped();
    const auto size = static_cast<double>(task.material.size);
    if (reader.turns_away(task, skip_reason_for_content(bytes.peek(Probe::head_bytes), task.material.source),
                          {})) {
        return;
    }
    const auto converter = choose_converter(task.material.source, bytes);
    if (!converter) {
        kept_bytes_ += task.material.size <= config_.keep_bytes ? size : 0;
        reader.refuse(std::move(task), converter.error());
        return;
    }
    Format& format = formats_[(*converter)->name];
    format.bytes += size;
    if (format.samples < samples_per_format && task.material.size <= Original::piece_bytes) {
        sample(task, **converter, bytes, format);
    }
    ++(task.known && task.known->was_ingested() ? summary_.documents.changed : summary_.documents.added);
    summary_.count(task.material, task.known.has_value());
}

void Estimator::sample(const Task& task, const Converter& converter, Stream& bytes, Format& format) {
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
            converter.convert(
                {.name = task.material.source, .bytes = stream, .options = task.reading->convert}, draft);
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

Estimate Estimator::estimate(Stage through) const {
    double text = 0;
    double chunks = 0;
    double converting = 0;
    double disk = kept_bytes_;
    for (const auto& [name, format] : formats_) {
        const double scale = format.sampled_bytes > 0 ? format.bytes / format.sampled_bytes : 0;
        text += scale > 0 ? format.sampled_text * scale : format.bytes;
        chunks += scale > 0 ? format.sampled_chunks * scale : format.bytes / usual_chunk_bytes;
        converting += format.sampled_seconds * scale;
        disk += format.bytes * stored_per_original_byte;
    }
    const auto threads = static_cast<double>(config_.threads);
    const double vectors = through >= Stage::embed && config_.embedding ? chunks : 0;
    const double to_search = (converting / threads) + (text / indexed_bytes_per_second);
    disk += (text * stored_per_text_byte) + (chunks * stored_per_chunk) + (vectors * stored_per_vector);
    return {.chunks = static_cast<std::int64_t>(chunks),
            .seconds_to_search = to_search,
            .seconds_in_all = to_search + (vectors > 0 ? vectors * seconds_per_vector() / threads : 0),
            .disk_bytes = static_cast<std::uint64_t>(disk)};
}

}  // namespace recount
