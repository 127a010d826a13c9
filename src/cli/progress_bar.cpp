#include "cli/progress_bar.hpp"

#include <map>

#include <fmt/format.h>

namespace recount {
namespace {

constexpr std::int64_t line_every_ms = 10'000;
constexpr std::size_t bar_width = 20;

std::string_view phase_label(std::string_view phase) {
    static const std::map<std::string_view, std::string_view> labels = {
        {"discover", "Looking"},       {"index", "Indexing"},
        {"merge", "Merging"},          {"download", "Fetching the model"},
        {"embed", "Embedding"},        {"claims", "Making claims"},
        {"model", "Asking the model"}, {"entities", "Reading claims"},
        {"links", "Following links"},  {"facts", "Weighing evidence"},
        {"skills", "Finding skills"},  {"metadata", "Filling fields"},
        {"send", "Sending"},
    };
    const auto label = labels.find(phase);
    return label == labels.end() ? phase : label->second;
}

std::string figures_of(const ProgressReport& report) {
    const bool is_bytes = report.unit == "bytes";
    const auto amount = [&](auto number) {
        return is_bytes ? in_bytes(static_cast<double>(number))
                        : with_commas(static_cast<std::int64_t>(number));
    };
    std::string text = amount(report.done);
    text += report.total > 0 ? " of " + amount(report.total) : "";
    text += is_bytes ? "" : " " + report.unit;
    text += fmt::format(", {}/s", amount(report.per_second));
    return report.seconds_left ? fmt::format("{}, {} left", text, in_time(*report.seconds_left)) : text;
}

std::string bar_of(const ProgressReport& report) {
    std::string bar;
    for (std::size_t cell = 0; report.total > 0 && cell < bar_width; ++cell) {
        bar += cell < report.done * bar_width / report.total ? "█" : "░";
    }
    return bar.empty() ? bar : bar + " ";
}

}  // namespace

void ProgressBar::show(const ProgressReport& report) {
    const std::string_view label = phase_label(report.phase);
    if (report.phase.empty()) {
        if (terminal_.is_interactive()) {
            terminal_.status_line("");
        }
    } else if (terminal_.is_interactive()) {
        // A line that wrapped could not be replaced.
        const std::string figures = figures_of(report);
        const std::size_t room = terminal_.columns() - 1;
        const bool has_room = label.size() + bar_width + figures.size() + 2 <= room;
        terminal_.status_line(has_room ? fmt::format("{} {}{}", label, bar_of(report), figures)
                                       : fmt::format("{} {}", label, figures).substr(0, room));
    } else if (Time::now().unix_ms - last_line_.unix_ms >= line_every_ms) {
        last_line_ = Time::now();
        terminal_.line(fmt::format("{}: {}", label, figures_of(report)));
    }
}

}  // namespace recount
