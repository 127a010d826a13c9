#pragma once

#include <cstddef>
#include <expected>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace recount {

[[nodiscard]] std::string_view version();

/// The global options of the command line.
struct Options {
    std::filesystem::path store;        ///< Empty for `RECOUNT_STORE`, or else the user's own store.
    std::filesystem::path config;       ///< Empty for the store's `recount.yaml`.
    std::vector<std::string> settings;  ///< Each "key=value".
};

struct Fault {
    bool is_usage = false;  ///< Whether the request was wrong, rather than the work failed.
    std::string message;    ///< What, where, and what to do next.
};

/// A passage that a search found.
struct Citation {
    std::string id;
    std::string text;
    std::string document;
    std::string source;
    std::string title;
    std::size_t start = 0;  ///< UTF-8 byte offsets into the document's Markdown.
    std::size_t end = 0;
    double score = 0;
};

class Workspace;

/// One store. Use each object from one thread at a time; several objects and processes may share a store.
class Recount {
public:
    /// Reads the settings. The store itself is created by the first ingest.
    [[nodiscard]] static std::expected<Recount, Fault> open(const Options& options);

    Recount(Recount&&) noexcept;
    Recount& operator=(Recount&&) noexcept;
    ~Recount();

    /// Runs any command. `arguments` is a JSON object named as the options are, such as
    /// `{"query": "kiln", "max_chars": 2000}`, and the result is what `--json` prints. A command that
    /// prints JSON Lines gives each to `on_row`, and returns nothing.
    [[nodiscard]] std::expected<std::string, Fault> call(
        std::string_view command, std::string_view arguments,
        const std::function<void(std::string_view)>& on_row = {});

    /// Returns the run's summary as JSON.
    [[nodiscard]] std::expected<std::string, Fault> ingest(const std::filesystem::path& path);
    [[nodiscard]] std::expected<std::vector<Citation>, Fault> search(std::string_view query,
                                                                     std::size_t k = 10);

private:
    explicit Recount(std::unique_ptr<Workspace> workspace);

    std::unique_ptr<Workspace> workspace_;
};

}  // namespace recount
