#include <fmt/format.h>

#include "api/claim_rows.hpp"
#include "api/entity_rows.hpp"
#include "api/export_collection.hpp"
#include "api/export_folders.hpp"
#include "api/fact_rows.hpp"
#include "api/operation.hpp"
#include "api/rows.hpp"
#include "api/skill_rows.hpp"
#include "base/stop.hpp"
#include "store/claims.hpp"
#include "store/documents.hpp"
#include "store/passages.hpp"

namespace recount {
namespace {

void export_rows(const Call& call, std::string_view kind) {
    Store& store = call.workspace.store();
    const Filter filter = call.arguments.filter();
    const auto write = [&](const auto& value) {
        throw_if_stopped();
        call.observer.row(to_json(value));
    };
    if (kind == "entities") {
        export_entities(call);
    } else if (kind == "facts") {
        require_keys(filter, "Facts", {"predicate"});
        each_fact(store, [&](const Fact& fact) {
            if (passes(filter, [&](std::string_view /*key*/, std::string_view value) {
                    return value == fact.predicate;
                })) {
                throw_if_stopped();
                call.observer.row(to_json(store, fact));
            }
        });
    } else if (kind == "claims") {
        each_claim(store, filter, write);
    } else if (kind == "passages") {
        each_passage(store, filter, write);
    } else {
        each_document(store, filter, [&](const StoredDocument& stored) {
            throw_if_stopped();
            Json row = to_json(stored);
            add_text(row, load_representation(store, stored.document.id, stored.representation).whole);
            call.observer.row(row);
            return true;
        });
    }
}

Answer print_skills(const Call& call, Audience audience) {
    const auto snapshot = call.workspace.store().snapshot();
    const SkillView view = view_of_skills(call.workspace, audience);
    const std::string format = call.arguments.choice("format");
    if (format.empty()) {
        for (const Skill& skill : view.skills()) {
            call.observer.row(to_json(skill, view.skills()));
        }
        return {};
    }
    const std::string text = skills_in(format, view);
    Json answer = format == "json" ? Json::raw(text.substr(0, text.size() - 1))
                                   : Json::object({{"format", format}, {"text", text}});
    return {.json = answer.set("notes", view.notes())};
}

void check_options(const Arguments& arguments, std::string_view kind) {
    const bool is_folder = kind == "tree" || kind == "obsidian" || kind == "viewer";
    const bool is_collection = kind == "qdrant";
    const bool is_rows = !is_folder && !is_collection && kind != "skills";
    const auto refuse_if = [&](bool wrong, std::string_view problem, std::string_view next_step = {}) {
        if (wrong) {
            fail(ErrorCode::usage, fmt::format("`export {}` {}", kind, problem), std::string(next_step));
        }
    };
    refuse_if(arguments.flag("public") && (is_rows || is_collection || kind == "tree"),
              "is made of the sources' words and names, so --public would leave nothing of it.",
              "Use `export skills --public` or `export obsidian DIR --public`.");
    refuse_if(is_collection && arguments.has("folder"), "takes no folder.", "Give --url and --collection.");
    refuse_if(!is_collection && (arguments.has("url") || arguments.has("collection")),
              "has no --url or --collection, which are for `export qdrant`.");
    refuse_if((is_folder || arguments.has("folder")) && arguments.text("folder").empty(), "needs a folder.");
    refuse_if(is_rows && arguments.has("folder"), "writes to standard output, and takes no folder.",
              "Send it to a file with >.");
    refuse_if(kind != "skills" && arguments.has("format"), "has no --format.");
    refuse_if(!is_rows && (arguments.has("where") || arguments.has("after") || arguments.has("before")),
              "covers the whole store, and takes no filter.");
}

Answer run_export(const Call& call) {
    const Arguments& arguments = call.arguments;
    const std::string kind = arguments.choice("kind");
    check_options(arguments, kind);
    if (kind == "qdrant") {
        return export_collection(call);
    }
    const Audience audience = arguments.flag("public") ? Audience::everyone : Audience::owner;
    if (arguments.has("folder")) {
        const std::string format = arguments.choice("format");
        bool is_whole = true;
        Json report = export_folder(
            call.workspace,
            {.kind = kind, .folder = arguments.text("folder"), .audience = audience, .format = format},
            is_whole);
        return {.json = std::move(report),
                .verdict = is_whole ? Answer::Verdict::done : Answer::Verdict::partly_failed};
    }
    if (kind == "skills") {
        return print_skills(call, audience);
    }
    export_rows(call, kind);
    return {};
}

}  // namespace

Operation export_operation() {
    using enum Parameter::Type;
    using enum Parameter::Place;
    std::vector<Parameter> parameters = {
        {"kind",
         text,
         "KIND",
         "What to write.",
         required_positional,
         {"documents", "passages", "claims", "entities", "facts", "skills", "tree", "obsidian", "viewer",
          "qdrant"}},
        {"folder", text, "DIR", "For tree, obsidian and viewer, and for skills in place of standard output.",
         positional},
        {"format",
         text,
         "FORMAT",
         "Of skills, in place of JSON Lines.",
         option,
         {"json", "mermaid", "markdown"}},
        {"public", flag, "", "Leave out hidden skills, quotes, paths and people's names."},
        {"url", text, "URL", "For qdrant: the server's address, such as http://localhost:6333."},
        {"collection", text, "NAME", "For qdrant: the collection to bring in step with the store."},
    };
    parameters.append_range(filter_parameters());
    return {"export",
            "Write all current rows as JSON Lines, a map of skills, a folder of linked Markdown, or a Qdrant "
            "collection.",
            std::move(parameters),
            false,
            run_export,
            Reach::served};
}

}  // namespace recount
