#include "domain/fact.hpp"

namespace recount {

std::string Fact::statement() const {
    std::string text = subject.name + (phrase.starts_with('\'') ? "" : " ") + phrase;
    if (text.starts_with("the ")) {
        text.front() = 'T';
    }
    if (object.key) {
        text += " " + object.name;
    }
    return text.ends_with('.') ? text : text + ".";
}

std::string_view Fact::holds(std::string_view today) const {
    if (belief.until < today) {
        return "past";
    }
    return belief.valid_from.substr(0, today.size()) > today ? "future" : "now";
}

}  // namespace recount
