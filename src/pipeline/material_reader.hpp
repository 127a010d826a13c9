#pragma once

#include <atomic>
#include <memory>
#include <optional>
#include <string>

#include "convert/providers/route.hpp"
#include "pipeline/given_metadata.hpp"
#include "pipeline/meter.hpp"
#include "pipeline/outcome.hpp"
#include "pipeline/root.hpp"
#include "sources/exports/survey.hpp"
#include "store/tombstones.hpp"

namespace recount {

/// A material that is to be read, and what the store knew of it.
struct Task {
    Material material;
    std::optional<Material> known;
    const Reading* reading = nullptr;
    std::optional<Assignment> assignment;  ///< Where it is in an export.
    std::shared_ptr<Meter> meter;
    std::optional<Companion> subtitles;
    Revisit revisit = Revisit::never;  ///< As its conversion found.

    [[nodiscard]] bool has_records() const { return assignment && assignment->plan.reader; }
    [[nodiscard]] bool is_linked_picture() const { return assignment && !assignment->plan.picture.empty(); }
    /// What tells its format, and may give its title and date.
    [[nodiscard]] const std::string& name() const {
        return assignment && !assignment->plan.name.empty() ? assignment->plan.name : material.source;
    }
};

/// As `Route::choose`, but it also refuses a picture or recording that no tool is there for, or that is too
/// large, before the store takes a copy.
[[nodiscard]] Result<Route> choose_route(const Task& task, Stream& bytes, const Config& config);

/// Whether it is a picture that becomes a document even without any text, for a model to describe.
[[nodiscard]] bool is_for_vision(const Task& task, const Config& config);
/// As `Route::convert`, but it writes a placeholder where OCR is missing or finds no text.
[[nodiscard]] Provenance convert_for_vision(const Route& route, const Input& input, Draft& draft);

/// What is left to do for a material once its stream is no longer needed.
using Conversion = std::move_only_function<void()>;

/// Decides what becomes of each material, and tells the sink. A fault of a material is its outcome; only a
/// fault of the store, or a request to stop, is thrown. Usable from several threads.
class MaterialReader {
public:
    /// `success` is `processed` or `prepared`.
    MaterialReader(Store& store, const Config& config, const ObjectFolder& objects, GivenMetadata& given,
                   OutcomeSink& sink, MaterialStatus success)
        : config_(config),
          objects_(objects),
          given_(given),
          sink_(sink),
          success_(success),
          tombstones_(store) {}

    /// From now on, a file outside any export is only kept, and is `delayed` until a worker converts it.
    void leave_files_to_workers() { only_keeps_ = true; }

    /// Takes what it needs from `bytes`. The result may be run on another thread, and is empty if all is
    /// done.
    [[nodiscard]] Conversion load(Task task, Stream& bytes);

    /// Repeats the last outcome of a material that has not changed.
    void repeat(Material known);
    /// Skips or refuses the material if there is a reason or an error, and says whether it did.
    bool turns_away(const Task& task, const std::string& skip_reason, const std::optional<Error>& error);
    void skip(Task task, std::string reason);
    /// Skips it until it, the settings or the program change.
    void pass_over(Task task, std::string reason);
    /// Its records have gone to the sink.
    void accept(Task task, std::string remarks);
    /// The material is delayed or failed, as the error has it.
    void refuse(Task task, const Error& error, std::optional<Original> kept = {});
    /// An archive was read to its end.
    void close_archive(Task task);

    /// Whether it is an export's picture that is to be kept, rather than skipped as linked media.
    [[nodiscard]] bool wants_picture(const Task& task) const;
    void keep_picture(Task task, Stream& bytes, bool is_dry_run);

    [[nodiscard]] const Tombstones& tombstones() const { return tombstones_; }
    /// Skips the material if it is a forgotten document, and says whether it did.
    bool turns_away_forgotten(const Task& task);
    /// Records that a material was skipped for this document's sake, but not which one.
    void skip_forgotten(std::string_view document_id);
    /// Whether the bytes of a forgotten document were written under objects/ before their hash was known.
    [[nodiscard]] bool has_spare_files() const { return has_spare_files_; }

private:
    struct Loaded;

    [[nodiscard]] Conversion load_or_throw(Task& task, Stream& bytes);
    void convert(Task task, const Route& route, Loaded loaded);
    /// Its conversion has ended without a fault, and its `reason` holds the warnings.
    void conclude(Task task, bool has_text, const Original& original);
    [[nodiscard]] Error with_step_to_vision(const Task& task, Error error) const;
    bool turns_away_copy(const Task& task, const Original& original);
    void settle(Task task, MaterialOutcome outcome);

    const Config& config_;
    const ObjectFolder& objects_;
    GivenMetadata& given_;
    OutcomeSink& sink_;
    MaterialStatus success_;
    Tombstones tombstones_;
    bool only_keeps_ = false;
    std::atomic<bool> has_spare_files_ = false;
};

}  // namespace recount
