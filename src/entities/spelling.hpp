#pragma once

#include <string>
#include <string_view>

namespace recount {

/// A value of metadata, read for telling another spelling of it from another value.
class Spelling {
public:
    explicit Spelling(std::string_view value);

    /// What all spellings of one value share, and some different values too.
    [[nodiscard]] const std::string& key() const { return key_; }

    /// "ACME Corporation" and "Acme" are "Acme Corp.", but "Acme Ltd" is not. Values with digits, such as
    /// amounts, may differ only in case.
    [[nodiscard]] bool is_same(const Spelling& other) const;

private:
    std::string key_;
    /// The initial of its last word, where it has a legal form or a title: enough to tell Ltd from Inc.
    char form_ = 0;
};

}  // namespace recount
