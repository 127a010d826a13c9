#include "entities/spelling.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "entities/name.hpp"

namespace recount {
namespace {

constexpr std::size_t longest_spelling = 200;

/// Punctuation carries the meaning of "-5", "€5" and "BBB-".
bool is_like_name(std::string_view value) {
    return !value.empty() && value.size() <= longest_spelling && std::ranges::none_of(value, is_digit) &&
           !value.ends_with('-');
}

}  // namespace

Spelling::Spelling(std::string_view value) : key_(fold_case(one_line(value))) {
    if (!is_like_name(key_)) {
        return;
    }
    const Name name = read_name(value);
    if (name.title == Name::Title::none) {
        form_ = name.is_adorned ? key_[key_.rfind(' ') + 1] : '\0';
        key_ = name.lemma;
    }
}

bool Spelling::is_same(const Spelling& other) const {
    return key_ == other.key_ && (form_ == other.form_ || form_ == 0 || other.form_ == 0);
}

}  // namespace recount
