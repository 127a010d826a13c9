#pragma once

#include <optional>
#include <set>
#include <string>

#include "chunk/chunker.hpp"
#include "convert/draft.hpp"
#include "domain/provenance.hpp"
#include "pipeline/outcome.hpp"
#include "pipeline/root.hpp"

namespace recount {

/// Takes one document from its draft to the sink: each part is chunked and packed as it is written.
class DocumentBuilder {
public:
    /// `write` has all but the text and the description. A file's `name` may give the title and the time.
    DocumentBuilder(DocumentWrite write, std::string name, const Reading& reading,
                    const ObjectFolder& objects, OutcomeSink& sink);
    DocumentBuilder(const DocumentBuilder&) = delete;
    DocumentBuilder& operator=(const DocumentBuilder&) = delete;

    [[nodiscard]] Draft& draft() { return draft_; }
    /// Where the converter is known only once it has run.
    void set_provenance(Provenance made);

    /// False, and nothing is committed, if the draft has no text.
    bool finish();

private:
    [[nodiscard]] Description with_time(Description description) const;
    void add(const Description& description, Part part);

    DocumentWrite write_;
    std::string name_;
    std::string fallback_title_;
    const Reading& reading_;
    const ObjectFolder& objects_;
    OutcomeSink& sink_;
    Draft draft_;
    std::optional<Chunker> chunker_;
    std::set<Digest> part_hashes_;
};

}  // namespace recount
