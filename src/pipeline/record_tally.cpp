#include "pipeline/record_tally.hpp"

#include <fmt/format.h>

#include "base/text.hpp"

namespace recount {
namespace {

constexpr std::size_t max_warnings = 10;
constexpr std::size_t max_kinds = 40;

}  // namespace

DocumentWrite RecordTally::write_for(std::string_view record_id) const {
    const Material& material = task.material;
    const Family* family = task.assignment->family;
    return {.document = {.id = record_document_id(material.family, record_id),
                         .versioning = Versioning::snapshot,
                         .family = material.family,
                         .subproduct = material.subproduct,
                         .source = fmt::format("{}#{}", material.source, record_id),
                         .file_type = file_extension(material.source),
                         .converter = fmt::format("{}/{}", family->name, family->version)},
            .succession = Succession::record,
            .modified_ms = material.modified_ms,
            .given = given};
}

void RecordTally::count_document() {
    const std::scoped_lock lock(mutex_);
    ++documents_;
}

void RecordTally::warn(std::string sentence) {
    const std::scoped_lock lock(mutex_);
    if (!sentence.empty() && warnings_.size() < max_warnings) {
        warnings_.insert(std::move(sentence));
    }
}

void RecordTally::leave_out(std::string_view kind, std::string_view remedy) {
    const std::scoped_lock lock(mutex_);
    const std::pair<std::string, std::string> key(kind, remedy);
    ++left_out_[left_out_.size() < max_kinds || left_out_.contains(key) ? key
                                                                        : decltype(key)("other records", "")];
}

void RecordTally::reject(const Error& error) {
    const std::scoped_lock lock(mutex_);
    if (rejected_++ == 0) {
        first_rejection_ = error.message();
    }
}

std::string RecordTally::remarks() const {
    std::vector<std::string> sentences;
    if (rejected_ > 0) {
        sentences.push_back(
            fmt::format("Records that cannot be read: {}. The first: {}", rejected_, first_rejection_));
    }
    std::vector<std::string> without_remedy;
    for (const auto& [key, count] : left_out_) {
        const auto& [kind, remedy] = key;
        const std::string counted = fmt::format("{} ({})", kind, count);
        if (remedy.empty()) {
            without_remedy.push_back(counted);
        } else {
            sentences.push_back(fmt::format("Left out: {}. {}", counted, remedy));
        }
    }
    if (!without_remedy.empty()) {
        sentences.push_back(fmt::format("Left out: {}.", join(without_remedy, ", ")));
    }
    sentences.append_range(warnings_);
    return join(sentences, " ");
}

}  // namespace recount
