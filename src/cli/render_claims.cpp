#include <fmt/format.h>

#include "base/text.hpp"
#include "cli/render.hpp"

namespace recount {
namespace {

std::string maker_of(JsonValue made) {
    return made["model"] ? "the model " + made["model"].scalar() : "the " + made["extractor"].scalar();
}

std::string shortened(std::string_view text) {
    constexpr std::size_t longest = 160;
    const std::string line = one_line(text);
    return line.size() <= longest ? line : std::string(utf8_prefix(line, longest)) + "…";
}

void render_interpretation(JsonValue made, Terminal& out) {
    if (!made) {
        return;
    }
    out.line().line("Read for facts by " + maker_of(made), Style::bold);
    for (const JsonValue one : made["assertions"].items()) {
        out.write("  + ")
            .write(one_line(one["assertion"].text()))
            .line(one["reason"] ? "  " + one["reason"].scalar() : "", Style::dim);
    }
    for (const JsonValue drop : made["drops"].items()) {
        out.line(fmt::format("  - {}{}{}", drop["reason"].text(), drop["proposed"] ? ": " : "",
                             shortened(drop["proposed"].text())),
                 Style::dim);
    }
    if (made["waits_for"]) {
        out.line("  It waits for the step " + made["waits_for"].scalar() + ".", Style::dim);
    }
}

}  // namespace

std::string window_of(JsonValue dated) {
    std::string from = dated["valid_from"].scalar();
    const std::string to = dated["valid_to"].scalar();
    if (from == to) {
        return from;
    }
    if (from.empty() || to.empty()) {
        return from.empty() ? "until " + to : "since " + from;
    }
    return fmt::format("{} to {}", from, to);
}

void render_extraction(JsonValue extraction, Terminal& out) {
    if (!extraction) {
        return;
    }
    out.line().line(fmt::format("Claims in {}, by {}", extraction["passage"].text(), maker_of(extraction)),
                    Style::bold);
    for (const JsonValue claim : extraction["claims"].items()) {
        out.write("  + ")
            .write(one_line(claim["text"].text()))
            .line(derivation_of(claim) + "  " + claim["id"].scalar(), Style::dim);
    }
    for (const JsonValue drop : extraction["drops"].items()) {
        out.line(fmt::format("  - {}: {}", one_line(drop["reason"].text()),
                             shortened(drop[drop["proposed"] ? "proposed" : "quote"].text())),
                 Style::dim);
    }
}

void render_claim(JsonValue claim, Terminal& out) {
    const auto row = [&](std::string_view label, const std::string& value) {
        if (!value.empty()) {
            out.write(fmt::format("{:<10}", label), Style::dim).line(one_line(value));
        }
    };
    out.line().line(one_line(claim["text"].text())).line();
    row("Speaker", claim["speaker"].scalar());
    row("Said", claim["asserted_at"].scalar());
    const std::string window = window_of(claim);
    row("Valid", window.empty() ? ""
                                : fmt::format("{} ({}, {})", window, claim["precision"].text(),
                                              replace_all(claim["time_kind"].text(), "_", " ")));
    for (const JsonValue span : claim["spans"].items()) {
        row("Quote", fmt::format("\"{}\" (bytes {} to {})", span["text"].text(), count_of(span["start"]),
                                 count_of(span["end"])));
    }
    row("Passage", claim["passage"].scalar());
    row("Made by", maker_of(claim));
    for (const JsonValue change : claim["currency"].items()) {
        row(change["current"].is_true() ? "Current" : "Ended",
            fmt::format("{}: {}", change["recorded_at"].text(), change["reason"].text()));
    }
    render_interpretation(claim["interpretation"], out);
}

}  // namespace recount
