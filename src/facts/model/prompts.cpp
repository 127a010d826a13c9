#include "facts/model/prompts.hpp"

#include "base/word_lists.hpp"
#include "claims/model/prompts.hpp"
#include "facts/model/ruling.hpp"
#include "inference/chat/schema.hpp"

namespace recount {
namespace {

using schema::list_of;
using schema::object_of;
using schema::of_type;
using schema::one_of;

/// Raise it whenever the same reply gives other assertions.
constexpr std::string_view code_version = "1";

constexpr unsigned char normalise_file[] = {
#embed "prompts/normalise.txt"
};
constexpr unsigned char resolve_file[] = {
#embed "prompts/resolve.txt"
};
constexpr unsigned char adjudicate_file[] = {
#embed "prompts/adjudicate.txt"
};

Prompt normalise_prompt() {
    const Json text = of_type("string");
    const Json assertion =
        object_of({{"claim", text},
                   {"subject", text},
                   {"predicate", text},
                   {"object", text},
                   {"phrase", text},
                   {"value", text},
                   {"aspect", one_of({"holds", "begins", "ends", "past", "denies", "planned", "reported"})},
                   {"dated", of_type("boolean")},
                   {"context", list_of(text)}});
    const Json alias = object_of({{"claim", text}, {"name", text}, {"alias", text}});
    return {.stage = name_of(FactStep::normalise),
            .instructions = as_text(normalise_file),
            .schema = object_of({{"assertions", list_of(assertion)}, {"aliases", list_of(alias)}}).text()};
}

Prompt resolve_prompt() {
    const Json text = of_type("string");
    const Json name = object_of({{"name", text}, {"entity", text}, {"distinction", text}});
    return {.stage = name_of(FactStep::resolve),
            .instructions = as_text(resolve_file),
            .schema = object_of({{"names", list_of(name)}}).text()};
}

Prompt adjudicate_prompt() {
    const Json text = of_type("string");
    const Json verdict =
        object_of({{"assertion", text}, {"verdict", one_of(all_names<Ruling>())}, {"target", text}});
    return {.stage = name_of(FactStep::adjudicate),
            .instructions = as_text(adjudicate_file),
            .schema = object_of({{"verdicts", list_of(verdict)}}).text()};
}

/// In the order of the steps.
const std::array<Prompt, 3>& fact_prompts() {
    static const std::array all = {normalise_prompt(), resolve_prompt(), adjudicate_prompt()};
    return all;
}

}  // namespace

ChatRequest request_for(FactStep step, const Json& input, std::size_t max_reply_tokens) {
    return fact_prompts().at(std::to_underlying(step)).request(input, max_reply_tokens);
}

const std::string& fact_prompts_version() {
    static const std::string version = version_of(code_version, fact_prompts());
    return version;
}

std::string window_in_words(const Window& window) {
    if (window.from.empty() || window.to.empty()) {
        return window.from.empty() ? "until " + window.to : "from " + window.from;
    }
    return window.from == window.to ? window.from : window.from + " to " + window.to;
}

}  // namespace recount
