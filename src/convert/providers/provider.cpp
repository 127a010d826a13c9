#include "convert/providers/provider.hpp"

#include <algorithm>
#include <array>
#include <condition_variable>
#include <cstdlib>
#include <mutex>

#include <fcntl.h>
#include <fmt/format.h>

#include "base/decode.hpp"
#include "base/process.hpp"
#include "base/stop.hpp"
#include "base/text.hpp"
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

/// A place among the programs that run at once. Each may load gigabytes of models, so there are fewer of
/// these than threads.
class Slot {
public:
    explicit Slot(std::size_t jobs) {
        std::unique_lock lock(shared().mutex);
        shared().freed.wait(lock, [&] { return shared().taken < jobs; });
        ++shared().taken;
    }
    Slot(const Slot&) = delete;
    Slot& operator=(const Slot&) = delete;
    ~Slot() {
        const std::scoped_lock lock(shared().mutex);
        --shared().taken;
        shared().freed.notify_all();
    }

private:
    struct Shared {
        std::mutex mutex;
        std::condition_variable freed;
        std::size_t taken = 0;
    };

    static Shared& shared() {
        static Shared state;
        return state;
    }
};

ProcessLimits limits_of(const ProviderSettings& settings) {
    return {.time = std::chrono::seconds(settings.seconds),
            .memory_bytes = settings.memory_bytes,
            .advice = "The settings `limits.provider_*` allow more.",
            .output_bytes = settings.output_bytes};
}

std::string installation_of(const fs::path& program) {
    std::error_code gone;
    return fmt::format("{} {}", program.string(),
                       fs::last_write_time(program, gone).time_since_epoch().count());
}

/// The first word like "2.4.1"; empty if there is none.
std::string version_in(std::string_view answer) {
    const auto fits = [](char c) { return is_digit(c) || is_ascii_letter(c) || c == '.' || c == '+'; };
    const std::string words = one_line(answer);
    for (const std::string_view word : split(words, ' ')) {
        if (word.contains('.') && is_digit(word.front()) && std::ranges::all_of(word, fits)) {
            return std::string(word);
        }
    }
    return {};
}

std::string ask_version(const fs::path& program, const ProviderSettings& settings) {
    constexpr std::size_t answer_bytes = 1024;
    const Result<std::string> version = attempt([&] {
        ChildProcess process({program, "--version"}, limits_of(settings));
        process.close_input();
        const std::string answer = process.take(answer_bytes);
        return process.wait().succeeded() ? version_in(answer) : "";
    });
    throw_if_stopped();
    return version.value_or("");
}

/// Python ends a traceback with the cause. Without the temporary folder, like failures read alike.
std::string last_words(std::string_view errors, const fs::path& folder) {
    constexpr std::size_t longest = 240;
    const std::string text = replace_all(decode_text(errors), folder.string() + "/", "");
    const std::string_view lines = trim(text);
    const std::string line = one_line(utf8_prefix(lines.substr(lines.rfind('\n') + 1), longest));
    return line.empty() ? "" : fmt::format(", saying \"{}\"", line);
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
    static std::mutex mutex;
    static std::map<std::string, std::string> versions;
    return locate(provider).transform([&](const fs::path& program) {
        const std::string installation = installation_of(program);
        const std::scoped_lock lock(mutex);
        if (!versions.contains(installation)) {
            versions.emplace(installation, provider.tells_version ? ask_version(program, settings) : "");
        }
        const std::string& version = versions.at(installation);
        return std::string(provider.name) + (version.empty() ? "" : "/" + version);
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

ProviderInput::Folder::Folder() {
    std::string name = fs::absolute(fs::temp_directory_path() / "recount-XXXXXX");
    if (::mkdtemp(name.data()) == nullptr) {
        throw Failure(system_error("create", name));
    }
    path = name;
}

ProviderInput::Folder::~Folder() {
    std::error_code ignored;
    fs::remove_all(path, ignored);
}

ProviderInput::ProviderInput(std::string_view type, Stream& bytes)
    : file_(folder_.path / fmt::format("input.{}", type)) {
    const Descriptor copy = open_file(file_, O_WRONLY | O_CREAT | O_EXCL);
    std::uint64_t size = 0;
    for (auto piece = bytes.read(); !piece.empty(); piece = bytes.read()) {
        write_at(copy, piece, size, file_.native());
        size += piece.size();
    }
}

std::string ProviderInput::convert(const Provider& provider, const ProviderSettings& settings) const {
    std::vector<std::string> argv{require(locate(provider)), file_};
    for (const std::string_view word : split(provider.arguments, ' ')) {
        argv.emplace_back(word);
    }
    ProcessLimits limits = limits_of(settings);
    limits.folder = folder_.path / provider.name;
    fs::create_directory(limits.folder);
    const fs::path output = limits.folder / provider.output;

    const Slot slot(settings.jobs);
    throw_if_stopped();
    ChildProcess process(std::move(argv), std::move(limits));
    const Exit exit = process.wait();
    if (!exit.succeeded() || !fs::is_regular_file(output)) {
        fail(ErrorCode::bad_input, fmt::format("{} {}{}.", provider.program,
                                               exit.succeeded() ? "wrote no Markdown" : exit.describe(),
                                               last_words(process.error_tail(), folder_.path)));
    }
    std::string written = decode_text(read_file(output));
    if (!looks_like_text(std::string_view(written).substr(0, Probe::head_bytes))) {
        fail(ErrorCode::bad_input, fmt::format("{} wrote binary data.", provider.program));
    }
    return written;
}

}  // namespace recount
