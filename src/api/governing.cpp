#include <algorithm>

#include <fmt/format.h>

#include "api/running.hpp"
#include "pipeline/data_files.hpp"
#include "pipeline/rebuild.hpp"
#include "pipeline/reconcile.hpp"
#include "store/census.hpp"
#include "store/fact_reading.hpp"

namespace recount {
namespace {

Json predicate_to_json(const Predicate& predicate, std::int64_t facts) {
    return Json::object({{"name", predicate.name},
                         {"governed", !predicate.name.starts_with(other_prefix)},
                         {"shape", name_of(predicate.shape)},
                         {"mutual", predicate.is_mutual},
                         {"synonyms", predicate.synonyms},
                         {"inverses", predicate.inverses},
                         {"facts", facts}});
}

Answer predicates(const Call& call) {
    const Predicates vocabulary = load_predicates(call.workspace.config());
    auto counts = count_predicates(call.workspace.store());
    for (const Predicate& predicate : vocabulary.all()) {
        const auto is_same = [&](const auto& count) { return count.first == predicate.name; };
        if (std::ranges::none_of(counts, is_same) && !predicate.name.starts_with(other_prefix)) {
            counts.emplace_back(predicate.name, 0);
        }
    }
    return {.json = Json::object({{"predicates", Json::array_of(counts, [&](const auto& count) {
                                       return predicate_to_json(vocabulary.find(count.first).predicate,
                                                                count.second);
                                   })}})};
}

Answer promote(const Call& call) {
    Store& store = existing_store(call);
    const Config& config = call.workspace.config();
    const Predicate other = load_predicates(config).find(call.arguments.text("name")).predicate;
    if (!other.name.starts_with(other_prefix)) {
        fail(ErrorCode::usage, fmt::format("\"{}\" is in the vocabulary already.", other.name),
             "To change it, give it a line in the store's predicates.txt.");
    }
    const std::string name = other.name.substr(other_prefix.size());
    const Shape shape = from_name<Shape>(call.arguments.choice("shape")).value_or(other.shape);
    add_predicate(config, fmt::format("{}: {}{}; says {}", name, name_of(shape),
                                      other.is_mutual ? " mutual" : "", other.wording));

    const Predicates vocabulary = load_predicates(config);
    auto transaction = store.transaction();
    refile_all(store, vocabulary);
    settle_facts(store, config);
    const auto counts = count_predicates(store);
    transaction.commit();
    const auto count = std::ranges::find(counts, name, [](const auto& pair) { return pair.first; });
    const Json row =
        predicate_to_json(vocabulary.find(name).predicate, count == counts.end() ? 0 : count->second);
    return {.json = Json::object({{"predicates", Json::array({row})}})};
}

Answer rebuild_store(const Call& call) {
    Store& store = existing_store(call);
    const std::int64_t changed = rebuild(store, call.workspace.config());
    const Census census = take_census(store);
    return {.json =
                Json::object({{"entities", census.entities}, {"facts", census.facts}, {"changed", changed}})};
}

}  // namespace

std::vector<Operation> governing_operations() {
    using enum Parameter::Type;
    return {
        {"predicates",
         "List the vocabulary, and the predicates in use that are outside it.",
         {},
         false,
         predicates,
         Reach::served},
        {"promote",
         "Add a predicate to the vocabulary, so that \"other:NAME\" becomes NAME.",
         {{"name", text, "NAME", "With or without \"other:\".", Parameter::Place::required_positional},
          {"shape", text, "SHAPE", "How its facts relate in time; \"one\" is one value at a time.",
           Parameter::Place::option, all_names<Shape>()}},
         true,
         promote,
         Reach::served},
        {"rebuild",
         "Make all derived data again from the evidence and the decisions, without a model.",
         {},
         true,
         rebuild_store,
         Reach::local},
    };
}

}  // namespace recount
