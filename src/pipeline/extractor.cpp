#include "pipeline/extractor.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "claims/encoding.hpp"
#include "claims/gates.hpp"
#include "claims/model/prompts.hpp"
#include "claims/rules.hpp"
#include "pipeline/annotations/anchors.hpp"
#include "pipeline/model_round.hpp"
#include "store/objects.hpp"

namespace recount {
namespace {

std::string model_basis_of(const Config& config) {
    return config.extracts_by_model() ? fmt::format("model/{}{}/{}", prompts_version(),
                                                    config.claims.has_summaries ? "s" : "", models_of(config))
                                      : "";
}

}  // namespace

Queue claims_queue() {
    return {.stage = "claims"};
}

JobSubject JobSubject::of(const Job& job) {
    return {.part = PartId{parse_integer(split(job.subject, ' ').front()).value_or(0)},
            .redo = job.subject.ends_with("redo")};
}

std::string JobSubject::text() const {
    return fmt::format("{}{}", part.value, redo ? " redo" : "");
}

Extractor::Extractor(Store& store, const Config& config)
    : config_(config),
      owner_(owner_name(store)),
      rules_basis_(fmt::format("rules/{}", rules_version)),
      model_basis_(model_basis_of(config)) {}

std::string Extractor::plan_basis() const {
    std::string basis = rules_basis_;
    for (const Role role : config_.claims.roles) {
        basis += fmt::format(" {}", name_of(role));
    }
    return fmt::format("{} {}", basis, sha256(owner_).abbreviated(8));
}

std::optional<PartReading> Extractor::read(Store& store, PartId part) const {
    return load_live_part(store, part).transform([&](StoredPart stored) {
        if (has_model()) {
            mark_unseen_pictures(store, part, stored);
        }
        return PartReading(part, std::move(stored), config_.claims, owner_);
    });
}

Extracted Extractor::package(const PartReading& reading, std::size_t index, Extraction extraction,
                             SavedExtraction saved) {
    if (!saved.id) {
        reading.add_unread(index, extraction);
        saved.input = reading.input(index);
        saved.result = compress(encode(extraction));
    }
    return {.key = reading.key(index),
            .saved = std::move(saved),
            .occurrences = reading.occurrences(index, extraction)};
}

std::optional<Extracted> Extractor::without_model(Store& store, const PartReading& reading, std::size_t index,
                                                  bool redo) const {
    const Excerpt& excerpt = reading.excerpts()[index];
    const bool wants_model = has_model() && !excerpt.utterances.empty();
    std::vector<SavedExtraction> saved = find_extractions(store, reading.input(index));
    // What the passage has now comes first, as that may have been asked for.
    const std::optional<SavedExtraction> own =
        saved.size() > 1 ? extraction_of(store, reading.key(index)) : std::nullopt;
    std::ranges::stable_partition(saved,
                                  [&](const SavedExtraction& one) { return own && one.id == own->id; });
    // Text that the rules have had is old text, and stays theirs until the model is asked for.
    const bool is_models = wants_model && (redo || saved.empty() || saved.front().extractor == "model");
    for (SavedExtraction& one : saved) {
        const bool holds = one.extractor == "model" ? one.depends == reading.inputs_before(index) &&
                                                          (!redo || one.basis == model_basis_)
                                                    : !is_models && one.basis == rules_basis_;
        if (holds) {
            Extraction extraction = decode_extraction(decompress(one.result));
            return package(reading, index, std::move(extraction), std::move(one));
        }
    }
    if (is_models) {
        return std::nullopt;
    }
    Extraction extraction = extract_by_rules(excerpt);
    pass_gates(extraction, {&excerpt, 1});
    return package(reading, index, std::move(extraction), {.extractor = "rules", .basis = rules_basis_});
}

void Extractor::commit(Store& store, Extracted& extracted) {
    save_extraction(store, extracted.saved);
    new_claims_ += apply_extraction(store, extracted.key, extracted.saved.id, extracted.occurrences);
}

}  // namespace recount
