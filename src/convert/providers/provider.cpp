#include "convert/providers/provider.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "base/decode.hpp"
#include "base/process.hpp"
#include "base/text.hpp"
#include "convert/programs.hpp"
#include "convert/text_input.hpp"

namespace recount {
namespace {

namespace fs = std::filesystem;

constexpr auto providers = std::to_array<Provider>({
    {.name = "marker",
     .program = "marker_single",
     .package = "marker-pdf",
     .arguments = "--output_dir . --output_format markdown --paginate_output --disable_image_extraction",
     .output = "input/input.md",
     .tells_version = false,
     .read_mark = read_marker_mark},
    {.name = "docling",
     .program = "docling",
     .package = "docling",
     .arguments = "--to md --output . --image-export-mode placeholder --abort-on-error",
     .output = "input.md",
     .read_mark = read_docling_mark},
    {.name = "markitdown",
     .program = "markitdown",
     .package = "markitdown[all]",
     .arguments = "--output input.md",
     .output = "input.md",
     .read_mark = read_markitdown_mark},
});

ProcessLimits limits_of(const ProviderSettings& settings) {
    return {.time = std::chrono::seconds(settings.seconds),
            .memory_bytes = settings.memory_bytes,
            .advice = "The settings `limits.provider_*` allow more.",
            .output_bytes = settings.output_bytes};
}

}  // namespace

std::span<const Provider> all_providers() {
    return providers;
}

const Provider* find_provider(std::string_view name) {
    const auto* found = std::ranges::find(providers, name, &Provider::name);
    return found == providers.end() ? nullptr : found;
}

Result<fs::path> locate(const Provider& provider) {
    if (const auto program = find_program(provider.program)) {
        return fs::absolute(*program);
    }
    return std::unexpected(
        Error{.code = ErrorCode::unavailable,
              .problem = fmt::format("{} is not on PATH.", provider.program),
              .next_step = fmt::format("`pip install '{}'` installs it.", provider.package)});
}

Result<std::string> identify(const Provider& provider, const ProviderSettings& settings) {
    return locate(provider).transform([&](const fs::path& program) {
        return with_version(provider.name, provider.tells_version
                                               ? ask_program(program, "--version", limits_of(settings))
                                               : "");
    });
}

std::string fingerprint(const ProviderSettings& settings) {
    std::string text;
    for (const auto& [type, order] : settings.orders) {
        text +=
            fmt::format(" {} {} {} {}", type, settings.seconds, settings.memory_bytes, settings.output_bytes);
        for (const std::string& name : order) {
            const Provider* provider = find_provider(name);
            text += " " + (provider == nullptr ? name
                                               : locate(*provider).transform(installation_of).value_or(name));
        }
    }
    return text;
}

ProviderInput::ProviderInput(std::string_view type, Stream& bytes)
    : file_(copy_into(folder_, fmt::format("input.{}", type), bytes)) {}

std::string ProviderInput::convert(const Provider& provider, const ProviderSettings& settings) const {
    std::vector<std::string> argv{require(locate(provider)), file_};
    for (const std::string_view word : split(provider.arguments, ' ')) {
        argv.emplace_back(word);
    }
    ProcessLimits limits = limits_of(settings);
    limits.folder = folder_.path() / provider.name;
    fs::create_directory(limits.folder);
    const fs::path output = limits.folder / provider.output;

    // Each may load gigabytes of models, so fewer run at once than there are threads.
    static Slots slots;
    const Slots::Held slot(slots, settings.jobs);
    ChildProcess process(std::move(argv), std::move(limits));
    const Exit exit = process.wait();
    if (!exit.succeeded() || !fs::is_regular_file(output)) {
        fail(ErrorCode::bad_input, fmt::format("{} {}{}.", provider.program,
                                               exit.succeeded() ? "wrote no Markdown" : exit.describe(),
                                               last_words(process.error_tail(), folder_)));
    }
    std::string written = decode_text(read_file(output));
    if (!looks_like_text(std::string_view(written).substr(0, Probe::head_bytes))) {
        fail(ErrorCode::bad_input, fmt::format("{} wrote binary data.", provider.program));
    }
    return written;
}

}  // namespace recount
