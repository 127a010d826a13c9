#include "cli/render_health.hpp"

#include <fmt/format.h>

#include "base/text.hpp"

namespace recount {
namespace {

std::string pending_of(JsonValue answer) {
    std::vector<std::string> pending;
    if (const std::int64_t vectors =
            count_of(answer["pending"]["embed"]) + count_of(answer["pending"]["embed_claims"])) {
        pending.push_back(counted(vectors, "vector"));
    }
    for (const auto& [key, unit] : {std::pair("pictures", "picture"), std::pair("links", "link")}) {
        if (const std::int64_t count = count_of(answer["pending"][key])) {
            pending.push_back(counted(count, unit));
        }
    }
    if (const std::int64_t documents = count_of(answer["pending"]["metadata"])) {
        pending.push_back("the fields of " + counted(documents, "document"));
    }
    if (const std::int64_t texts = count_of(answer["pending"]["claims"])) {
        pending.push_back("the claims of " + counted(texts, "text"));
    }
    if (const std::int64_t claims = count_of(answer["pending"]["facts"])) {
        pending.push_back("the facts of " + counted(claims, "claim"));
    }
    if (count_of(answer["pending"]["skills"]) > 0) {
        pending.emplace_back("skills");
    }
    if (const std::int64_t jobs = count_of(answer["work"]["pending"]); pending.empty() && jobs > 0) {
        pending.push_back(counted(jobs, "job"));
    }
    return pending.empty() ? "nothing" : join(pending, " and ") + "; run `recount work`";
}

}  // namespace

void render_problems(JsonValue answer, Console& console) {
    for (const JsonValue problem : answer["problems"].items()) {
        console.out.line(problem.text(), Style::warning);
    }
}

void render_status(JsonValue answer, Console& console) {
    const auto row = [&](std::string_view label, const std::string& value) {
        if (!value.empty()) {
            console.out.write(fmt::format("{:<13}", label), Style::bold).line(value);
        }
    };
    if (!answer["exists"].is_true()) {
        console.out.line(fmt::format("There is no store at {} yet. Run `recount ingest PATH` first.",
                                     answer["store"].text()));
        return;
    }
    row("Store",
        fmt::format("{} ({})", answer["store"].text(), in_bytes(answer["bytes"].number().value_or(0))));
    const bool has_exports = count_of(answer["families"]["generic"]) != count_of(answer["documents"]);
    row("Documents", with_commas(count_of(answer["documents"])) +
                         (has_exports ? fmt::format(" ({})", tally_of(answer["families"])) : ""));
    row("Passages", with_commas(count_of(answer["passages"])));
    row("Claims", with_commas(count_of(answer["claims"])));
    row("Entities", with_commas(count_of(answer["entities"])));
    row("Facts", with_commas(count_of(answer["facts"])));
    row("Skills", with_commas(count_of(answer["skills"])));
    row("Files", tally_of(answer["materials"]));
    row("Pending", pending_of(answer));
    for (const JsonValue calls : answer["model_calls"].items()) {
        row("Model",
            fmt::format("{} for {}: {} ({} failed), {} tokens in, {} out", calls["model"].text(),
                        calls["stage"].text(), counted(count_of(calls["calls"]), "call"),
                        with_commas(count_of(calls["failed"])), with_commas(count_of(calls["prompt_tokens"])),
                        with_commas(count_of(calls["completion_tokens"]))));
    }
    row("Waiting for", answer["waiting_for"].scalar());
    row("Jobs",
        answer["work"].members().empty() ? "" : tally_of(answer["work"]) + "; see `recount list work`");
    std::vector<std::string> owners;
    for (const JsonValue owner : answer["owners"].items()) {
        owners.push_back(owner.scalar());
    }
    row("Owner", join(owners, ", "));
    row("Last ingest", answer["last_ingest"]["finished_at"].scalar());
}

void render_check(JsonValue answer, Console& console) {
    render_problems(answer, console);
    console.out.line(
        answer["ok"].is_true()
            ? "The store is sound."
            : "The store is damaged. For what `recount rebuild` does not mend, restore a backup.");
}

void render_doctor(JsonValue answer, Console& console) {
    console.out.line(fmt::format("Recount {}", answer["version"].text()));
    for (const JsonValue check : answer["checks"].items()) {
        const std::string_view status = check["status"].text();
        console.out.write(fmt::format("{:<15}", check["name"].text()), Style::bold);
        console.out.write(fmt::format("{:<10}", status), status == "failed" ? Style::warning : Style::plain);
        console.out.line(check["detail"].text());
    }
}

}  // namespace recount
