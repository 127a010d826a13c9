#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sources/exports/record_sink.hpp"
#include "sources/exports/settings.hpp"

// A family is one product's export format. docs/adding-a-family.md is the guide to these types.

namespace recount {

/// What shows that a file belongs to an export. `kind` and `reason` are literals.
struct Marker {
    std::string_view root;  ///< The export's folder: a prefix of the file's path, without a slash at the end.
    std::string_view kind;  ///< The family's own word for what the file holds.
    std::string_view reason;  ///< Goes on from the file's name: "holds conversations with a mapping".
    bool is_proof = true;  ///< If not, it only gives the file its kind, should other files prove the export.
    /// Of people or files, seen in the head: what a planner needs from a file that is too large for context.
    std::vector<std::string> names;
};

struct ExportFile {
    std::string_view path;               ///< From the export's root.
    std::string_view kind;               ///< From its own marker of this family; empty without one.
    std::span<const std::string> names;  ///< From its own marker, of whichever family.
};

/// The files under one root, with the parts of a multi-part export merged. Usable from several threads.
class Export {
public:
    virtual ~Export() = default;

    [[nodiscard]] virtual std::string_view root() const = 0;
    [[nodiscard]] virtual const ExportSettings& settings() const = 0;
    /// Those whose path starts with `prefix`, which need not end at a slash, in the order of their paths.
    [[nodiscard]] virtual std::vector<ExportFile> files(std::string_view prefix = {}) const = 0;
    [[nodiscard]] virtual bool has(std::string_view path) const = 0;
    /// A file that the family's `is_context` chose, as UTF-8. Empty if it is missing or cannot be read.
    [[nodiscard]] virtual std::string read(std::string_view path) const = 0;

    /// A missing value also where the file is not JSON.
    [[nodiscard]] JsonValue read_json(std::string_view path, JsonParser& parser) const;
    /// Says whether the file is there. `name` is by default the file's.
    [[nodiscard]] Attachment attachment(std::string_view path, std::string_view name = {}) const;
};

/// What is to be done with one file of an export.
struct Plan {
    /// The stream holds the file's bytes, undecoded. A Failure ends the file; its records until then stand.
    using Reader = std::function<void(Stream&, RecordSink&)>;

    [[nodiscard]] static Plan read(std::string subproduct, Reader reader);
    /// The file is not opened. `reason` is a sentence, and names the setting that brings it in if there is
    /// one.
    [[nodiscard]] static Plan skip(std::string subproduct, std::string reason);
    /// It is a document in an ordinary format. `id` is as a record's; `author` overrides its format's.
    [[nodiscard]] static Plan convert(std::string subproduct, std::string id,
                                      std::optional<Role> author = {});
    /// It was sent or attached: pictures, sound and video stay attached by name, and all else is converted.
    [[nodiscard]] static Plan linked(std::string subproduct, std::string_view path);

    std::string subproduct;
    Reader reader;
    std::string skip_reason;
    bool is_final = false;  ///< The skip holds even for a file of another export that lies inside this one.
    std::string document_id;
    std::optional<Role> author;
    std::string name;     ///< To convert it by, where it is stored under one that hides its format.
    std::string picture;  ///< Of a skipped picture that records may have attached: its path in the export.
};

/// Knows one export. Usable from several threads, and outlives its plans.
class Planner {
public:
    virtual ~Planner() = default;
    /// Nothing for a file that merely lies in the same folder, as in Downloads.
    [[nodiscard]] virtual std::optional<Plan> plan(ExportFile file) const = 0;
};

struct Family {
    static constexpr std::size_t head_bytes = std::size_t{256} * 1024;

    std::string_view name;
    int version = 1;  ///< Raise it whenever the output changes: exports are then read again.
    /// Sees each .json, .jsonl, .js, .csv, .html, .txt, .mbox, .ics and .dat file, and each without an
    /// extension: its whole path, and `head_bytes` of it.
    std::optional<Marker> (*recognise)(const Probe&) = nullptr;
    /// Sees the path of every file, after `recognise`. May be null.
    std::optional<Marker> (*recognise_path)(std::string_view path) = nullptr;
    /// By the whole path alone: whether a planner may need the file to read others, as a list of users. May
    /// be null.
    bool (*is_context)(std::string_view path) = nullptr;
    std::unique_ptr<Planner> (*open)(const Export&) = nullptr;
};

/// For `Family::open`.
template <typename FamilyPlanner>
std::unique_ptr<Planner> open_planner(const Export& found) {
    return std::make_unique<FamilyPlanner>(found);
}

/// The first that finds proof in a file has it.
[[nodiscard]] std::span<const Family> all_families();

// Reasons that families share.
inline constexpr std::string_view is_private_data =
    "It holds passwords, payments, tokens or access logs, which are never read.";
inline constexpr std::string_view is_account_data =
    "It holds settings or account data, and nothing that was said or done.";
inline constexpr std::string_view is_context_data =
    "It was read for the names and details that other files need.";
inline constexpr std::string_view is_linked_media =
    "It is linked media. It stays in the export, attached to its record by name.";
inline constexpr std::string_view is_html_twin = "The same records are read from JSON.";

}  // namespace recount
