#pragma once

#include <functional>
#include <span>
#include <vector>

#include "facts/model/interpretation.hpp"
#include "facts/predicates.hpp"
#include "pipeline/resolver.hpp"
#include "store/evidence.hpp"

namespace recount {

/// Visits the subject, the object and the context, in that order. `visit` returns the entity that is meant.
void each_naming(Assertion& assertion, const DueClaim& claim, const Predicates& predicates,
                 const std::function<EntityId(Party&, const Naming&)>& visit);

/// Keeps each claim's evidence in step with what a back end reads in it. For one transaction.
class Recorder {
public:
    Recorder(Store& store, const Predicates& predicates)
        : store_(store), predicates_(predicates), resolver_(store) {}

    /// Makes these the claim's evidence. What it had besides is in doubt.
    void record(const DueClaim& claim, std::vector<Verdict> verdicts, bool is_by_model,
                std::span<const Referent> referents = {});
    /// Gives each name its mention: by the rules, unless it has a referent.
    void resolve_names(const DueClaim& claim, Assertion& assertion, std::span<const Referent> referents);

private:
    void add(const DueClaim& claim, EvidenceWrite write, std::span<const Referent> referents);
    [[nodiscard]] Resolved resolve(const Naming& naming, const Referent& referent);

    Store& store_;
    const Predicates& predicates_;
    Resolver resolver_;
};

/// For a claim that is no longer current. Where only the extractor has changed, its evidence is in doubt.
void retract(Store& store, const DueClaim& claim);

}  // namespace recount
