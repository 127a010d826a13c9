#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "cli/render.hpp"

namespace recount {
namespace {

std::vector<std::string> exports_of(JsonValue counts) {
    std::vector<std::string> families;
    for (const auto& [name, count] : counts.members()) {
        const std::string family(name.substr(0, name.find('/')));
        if (family != "generic" && !std::ranges::contains(families, family)) {
            families.push_back(family);
        }
    }
    return families;
}

std::string claims_of(JsonValue answer) {
    const std::int64_t added = count_of(answer["claims"]["new"]);
    const std::int64_t pending = count_of(answer["pending"]["claims"]);
    if (added + pending == 0) {
        return "none";
    }
    return fmt::format("{} new{}", with_commas(added),
                       pending > 0 ? fmt::format(", {} pending", counted(pending, "text")) : "");
}

std::string annotations_of(JsonValue answer, std::string_view key) {
    const std::int64_t read = count_of(answer["annotations"][key]);
    const std::int64_t unread = count_of(answer["pending"][key]);
    const std::string rest =
        unread > 0 ? fmt::format(", {} not yet; see `recount list annotations`", with_commas(unread)) : "";
    return read + unread > 0 ? fmt::format("{} read{}", with_commas(read), rest) : "none";
}

std::string fields_of(JsonValue answer) {
    const std::int64_t filled = count_of(answer["metadata"]["filled"]);
    const std::int64_t pending = count_of(answer["pending"]["metadata"]);
    const std::string rest = pending > 0 ? fmt::format(", {} pending", with_commas(pending)) : "";
    return filled + pending > 0 ? fmt::format("{} filled{}", counted(filled, "document"), rest) : "none";
}

std::string skills_of(JsonValue counts) {
    return tally_of(counts) == "none"
               ? "none"
               : fmt::format("{}, {} scored", counted(count_of(counts["records"]), "new record"),
                             counted(count_of(counts["scored"]), "skill"));
}

std::string calls_of(JsonValue counts) {
    const std::int64_t calls = count_of(counts["model_calls"]);
    return calls == 0 ? "none"
                      : fmt::format("{}, {}", counted(calls, "call"),
                                    counted(count_of(counts["model_tokens"]), "token"));
}

std::string estimate_of(JsonValue estimate) {
    const auto time = [&](std::string_view key) { return in_time(estimate[key].number().value_or(0)); };
    return fmt::format("about {} until searchable, {} in all, {} of disk", time("seconds_to_search"),
                       time("seconds"), in_bytes(estimate["disk_bytes"].number().value_or(0)));
}

std::string vectors_of(JsonValue answer) {
    const std::int64_t embedded = count_of(answer["embedded"]) + count_of(answer["claims"]["embedded"]);
    const std::int64_t pending =
        count_of(answer["pending"]["embed"]) + count_of(answer["pending"]["embed_claims"]);
    const std::string rest =
        pending > 0 ? fmt::format(", {} pending for `recount work`", with_commas(pending)) : "";
    return embedded + pending > 0 ? fmt::format("{} made{}", with_commas(embedded), rest) : "none";
}

/// Writes a label and its value, unless that is "none".
struct Rows {
    Terminal& out;

    void operator()(std::string_view label, const std::string& value) const {
        if (value != "none") {
            out.write(fmt::format("{:<11}", label), Style::bold).line(value);
        }
    }
};

}  // namespace

void render_summary(JsonValue answer, Console& console) {
    const Rows row{console.out};
    if (answer["estimate"]) {
        console.out.line("A dry run: nothing was written.");
    }
    row("Files", tally_of(answer["materials"]));
    if (const auto families = exports_of(answer["by_family_subproduct"]); !families.empty()) {
        row("Exports", join(families, ", "));
    }
    row("Documents", tally_of(answer["documents"]));
    row("Chunks", tally_of(answer["chunks"]));
    row("Vectors", vectors_of(answer));
    const std::string pictures = annotations_of(answer, "pictures");
    row("Pictures", pictures);
    const std::string links = annotations_of(answer, "links");
    row("Links", links);
    row("Fields", fields_of(answer));
    const std::string claims = claims_of(answer);
    row("Claims", claims);
    const std::string facts = tally_of(answer["facts"]);
    row("Facts", facts);
    const std::string skills = skills_of(answer["skills"]);
    row("Skills", skills);
    row("Answers", tally_of(answer["answers"]));
    row("Model", calls_of(answer));
    if (vectors_of(answer) == "none" && fields_of(answer) == "none" && claims == "none" && facts == "none" &&
        skills == "none" && pictures == "none" && links == "none" &&
        tally_of(answer["materials"]) == "none" && !answer["chosen"]) {
        console.out.line(answer["manifest"] || answer["estimate"] ? "No files were found."
                                                                  : "Nothing is pending.");
    }
    for (const auto& [status, label] :
         {std::pair("skipped", "Skipped"), std::pair("delayed", "Delayed"), std::pair("processed", "Warning"),
          std::pair("prepared", "Warning"), std::pair("failed", "Failed")}) {
        render_reasons(answer["reasons"], status, label, console.out);
    }
    row("Estimate", answer["estimate"] ? estimate_of(answer["estimate"]) : "none");
    row("Model", calls_of(answer["estimate"]) == "none" ? "none" : "about " + calls_of(answer["estimate"]));
    row("Manifest", answer["manifest"] ? answer["manifest"].scalar() : "none");
    render_notes(answer["notes"], console);
}

void render_reconverted(JsonValue answer, Console& console) {
    const Rows row{console.out};
    const bool is_dry_run = answer["dry_run"].is_true();
    const std::vector<JsonValue> conversions = answer["conversions"].items();
    const std::vector<JsonValue> failures = answer["failures"].items();
    if (conversions.empty() && failures.empty()) {
        console.out.line("Nothing needs converting again.");
    } else if (is_dry_run) {
        console.out.line("A dry run: nothing was written.");
    }
    for (const JsonValue group : conversions) {
        const std::int64_t others = count_of(group["count"]) - 1;
        row(is_dry_run ? "To convert" : "Converted",
            fmt::format("{}{}: {} -> {}", one_line(file_name(group["example"].text())),
                        others > 0 ? fmt::format(" and {} more", with_commas(others)) : "",
                        group["from"].text(), group["to"].text()));
    }
    row("Documents", tally_of(answer["documents"]));
    row("Chunks", tally_of(answer["chunks"]));
    row("Vectors", vectors_of(answer));
    render_reasons(answer["reasons"], "processed", "Warning", console.out);
    for (const JsonValue failure : failures) {
        console.out.write(fmt::format("{:<11}", "Failed"), Style::warning);
        console.out.write(one_line(failure["source"].text()) + ": ")
            .line(one_line(failure["reason"].text()), Style::dim);
    }
    row("", failures.empty() ? "none" : "What failed keeps the text that it had.");
    render_notes(answer["notes"], console);
}

void render_inventory(JsonValue answer, Console& console) {
    std::string_view family;
    for (const JsonValue group : answer["groups"].items()) {
        if (std::exchange(family, group["family"].text()) != group["family"].text()) {
            console.out.line(family, Style::bold);
        }
        const JsonValue materials = group["materials"];
        std::int64_t files = 0;
        for (const auto& [status, count] : materials.members()) {
            files += count_of(count);
        }
        const std::int64_t known = count_of(materials["unchanged"]);
        console.out.line(fmt::format("  {:<22}{:>14}{:>10}   {} to read{}",
                                     group["subproduct"] ? group["subproduct"].text() : "files",
                                     counted(files, "file"), in_bytes(group["bytes"].number().value_or(0)),
                                     with_commas(count_of(materials["processed"])),
                                     known > 0 ? fmt::format(", {} in the store", with_commas(known)) : ""));
        for (const JsonValue reason : group["reasons"].items()) {
            console.out.line(fmt::format("      {} {}: {}", with_commas(count_of(reason["count"])),
                                         reason["status"].text(), one_line(reason["reason"].text())),
                             Style::dim);
        }
    }
    if (family.empty()) {
        console.out.line("No files were found.");
    }
}

void render_reextracted(JsonValue answer, Console& console) {
    const std::string chosen = counted(count_of(answer["chosen"]), "document");
    if (!answer["estimate"]) {
        console.out.line(fmt::format("Chose {}.", chosen));
        render_summary(answer, console);
        return;
    }
    const std::string calls = calls_of(answer["estimate"]);
    console.out.line(fmt::format("A dry run. For {} it would take {}.", chosen,
                                 calls == "none" ? "no call to a model" : "at most about " + calls));
}

void render_remembered(JsonValue answer, Console& console) {
    const bool replaces = count_of(answer["documents"]["changed"]) > 0;
    console.out.line(fmt::format("{} {}.", replaces ? "Replaced" : "Remembered as", answer["id"].text()));
    render_notes(answer["notes"], console);
}

}  // namespace recount
