#pragma once

#include <string>
#include <vector>

#include "facts/predicates.hpp"
#include "pipeline/resolver.hpp"
#include "store/evidence.hpp"

namespace recount {

/// An assertion, and what a model said of it.
struct Verdict {
    Assertion assertion;
    std::string reason;
};

/// Keeps each claim's evidence in step with what a back end reads in it. For one transaction.
class Recorder {
public:
    Recorder(Store& store, const Predicates& predicates)
        : store_(store), predicates_(predicates), resolver_(store) {}

    /// Makes these the claim's evidence. What it had besides is in doubt. Names that have no mention yet are
    /// resolved by the rules.
    void record(const DueClaim& claim, std::vector<Verdict> verdicts, bool is_by_model);

private:
    void add(const DueClaim& claim, EvidenceWrite write);
    EntityId resolve(Party& party, const DueClaim& claim, Naming naming);

    Store& store_;
    const Predicates& predicates_;
    Resolver resolver_;
};

/// For a claim that is no longer current. Where only the extractor has changed, its evidence is in doubt.
void retract(Store& store, const DueClaim& claim);

}  // namespace recount
