#include "pipeline/metadata.hpp"

#include <algorithm>
#include <ranges>

#include <fmt/format.h>

#include "base/stop.hpp"
#include "base/text.hpp"
#include "pipeline/field_jobs.hpp"
#include "pipeline/field_values.hpp"
#include "store/documents.hpp"
#include "store/fields.hpp"
#include "store/store_lock.hpp"

namespace recount {
namespace {

constexpr std::size_t documents_per_commit = 256;

std::string basis_of(const MetadataSettings& settings) {
    Hasher hasher;
    hasher.add_field(std::to_string(settings.opening_characters));
    for (const FieldDeclaration& field : settings.fields) {
        hasher.add_field(hash_of(field).bytes());
    }
    return settings.fields.empty() ? "" : hasher.finish().hex();
}

void renew_declarations(Store& store, const MetadataSettings& settings, Summary& summary) {
    // A run that says nothing of fields, as after a `--set` or on another host, must not wipe them.
    const bool is_silent = settings.opening_characters == 0;
    const std::string basis = basis_of(settings);
    if (is_silent || fields_basis(store) == basis) {
        return;
    }
    if (const std::vector<std::string> gone = replace_declarations(store, settings.fields, basis);
        !gone.empty()) {
        summary.notes.push_back(
            fmt::format("No longer declared, and so no longer filled: {}. Declaring a field again brings its "
                        "values back, without a call to the model.",
                        join(gone, ", ")));
    }
}

/// What the declaration cannot read stays as it is written.
std::vector<std::string> as_declared(const FieldDeclaration& field, const std::vector<std::string>& written) {
    std::vector<std::string> values;
    for (const std::string& one : written) {
        for (std::string& value :
             attempt([&] { return read_typed(field, one); }).value_or(std::vector{one})) {
            if (!std::ranges::contains(values, value)) {
                values.push_back(std::move(value));
            }
        }
    }
    return values;
}

/// Front matter is stored without regard to declarations, and so is what was given before there were any. A
/// filter for 10-k would miss its "10K".
void respell_stated(Store& store, DocumentId document, std::span<const FieldDeclaration> fields) {
    const Metadata stated = load_metadata(store, document);
    for (const FieldDeclaration& field : fields) {
        const auto written = stated.find(field.name);
        if (written == stated.end()) {
            continue;
        }
        if (const auto values = as_declared(field, written->second.values);
            values != written->second.values) {
            respell_field(store, document, field.name,
                          {.values = values, .is_list = written->second.is_list});
        }
    }
}

/// Reads documents outside any write, and then fills what needs no call.
class FieldPlanner {
public:
    explicit FieldPlanner(const MetadataSettings& settings) : settings_(settings) {
        for (const FieldDeclaration& field : settings.fields) {
            if (!field.is_for_model()) {
                patterns_.emplace_back(&field, FieldPattern(field.path_pattern),
                                       FieldPattern(field.text_pattern));
            }
        }
    }

    /// Returns how many are done, with no job left for them.
    std::int64_t plan(Store& store, std::span<const DocumentId> documents) const {
        const StoreLock adding(store, StoreLock::Purpose::adding);
        const std::vector<Findings> all = read_all(store, documents);
        auto transaction = store.transaction();
        std::int64_t done = 0;
        for (const Findings& findings : all) {
            done += commit(store, findings) ? 1 : 0;
        }
        transaction.commit();
        return done;
    }

private:
    struct Patterns {
        const FieldDeclaration* field;
        FieldPattern path;
        FieldPattern text;
    };

    struct Findings {
        FieldSource document;
        Metadata matched;
        DocumentOpening opening;
    };

    [[nodiscard]] bool asks_model() const { return patterns_.size() < settings_.fields.size(); }

    std::vector<Findings> read_all(Store& store, std::span<const DocumentId> documents) const {
        const auto snapshot = store.snapshot();
        std::vector<Findings> all;
        for (const DocumentId id : documents) {
            if (const std::optional<FieldSource> document = find_field_source(store, id)) {
                all.emplace_back(*document, match(store, *document),
                                 asks_model()
                                     ? DocumentOpening::of(store, *document, settings_.opening_characters)
                                     : DocumentOpening());
            }
        }
        return all;
    }

    Metadata match(Store& store, const FieldSource& document) const {
        std::vector<FieldValues> found;
        bool wants_text = false;
        for (const Patterns& patterns : patterns_) {
            patterns.path.find(document.source, found.emplace_back(*patterns.field));
            wants_text = wants_text || (!patterns.field->text_pattern.empty() && !found.back().is_full());
        }
        const auto search = [&](std::string_view text) {
            throw_if_stopped();
            bool wants_more = false;
            for (auto [patterns, values] : std::views::zip(patterns_, found)) {
                patterns.text.find(text, values);
                wants_more = wants_more || (!patterns.field->text_pattern.empty() && !values.is_full());
            }
            return wants_more;
        };
        if (wants_text) {
            each_text(store, document, search);
        }
        Metadata matched;
        for (const auto [patterns, values] : std::views::zip(patterns_, found)) {
            matched[patterns.field->name] = {.values = values.values(),
                                             .is_list = patterns.field->is_multiple};
        }
        return matched;
    }

    bool commit(Store& store, const Findings& findings) const {
        const FieldSource& document = findings.document;
        if (!begin_filling(store, document)) {
            return false;
        }
        respell_stated(store, document.id, settings_.fields);
        for (const auto& [name, field] : findings.matched) {
            fill_field(store, document.id, name, field);
        }
        if (fill_from_answers(store, document.id, findings.opening, settings_.fields).empty()) {
            return true;
        }
        add_job(store, metadata_queue(), std::to_string(document.id.value), 1, document.time_ms);
        return false;
    }

    const MetadataSettings& settings_;
    std::vector<Patterns> patterns_;
};

std::vector<DocumentId> due_documents(Store& store, std::string_view only) {
    if (only.empty()) {
        return list_unfilled(store);
    }
    const std::optional<StoredDocument> document = find_document(store, only);
    return document ? std::vector{document->key} : std::vector<DocumentId>();
}

}  // namespace

void fill_without_model(Store& store, const Config& config, Progress& progress, Summary& summary,
                        std::string_view document) {
    renew_declarations(store, config.metadata, summary);
    if (config.metadata.fields.empty()) {
        return;
    }
    shelve_idle_jobs(store);
    const FieldPlanner planner(config.metadata);
    const std::vector<DocumentId> due = due_documents(store, document);
    progress.begin("metadata", "documents", due.size());
    for (const auto batch : std::span(due) | std::views::chunk(documents_per_commit)) {
        throw_if_stopped();
        summary.filled += planner.plan(store, batch);
        progress.advance(batch.size());
    }
    summary.unfilled = pending_fields(store, config);
}

void fill_by_model(Store& store, const Config& config, ModelRound& round, Progress& progress,
                   Summary& summary, bool is_note) {
    if (config.metadata.fields.empty() || count_jobs(store, metadata_queue()) == 0) {
        return;
    }
    if (config.chat.pool().empty()) {
        summary.notes.emplace_back(fields_lack_model);
        return;
    }
    FieldJobs jobs(store, config, round.is_batch());
    const ModelRound::Task task{.queue = metadata_queue(),
                                .results = "Fields",
                                .unit = "documents",
                                .enough = is_note ? std::optional<std::int64_t>(1) : std::nullopt};
    round.run(store, task, progress, summary,
              [&](Store& own, const Job& job, ChatModel& model) { jobs.run(own, job, model); });
    summary.filled += jobs.filled();
    summary.unfilled = pending_fields(store, config);
}

std::int64_t pending_fields(Store& store, const Config& config) {
    if (config.metadata.fields.empty()) {
        return 0;
    }
    const auto snapshot = store.snapshot();
    return fields_basis(store) == basis_of(config.metadata)
               ? count_unfilled(store) + count_jobs(store, metadata_queue())
               : count_current_documents(store);
}

}  // namespace recount
