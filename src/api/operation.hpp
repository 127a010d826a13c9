#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "api/workspace.hpp"
#include "base/json_output.hpp"
#include "domain/filter.hpp"
#include "pipeline/progress.hpp"

namespace recount {

/// One argument of an operation. As an option its name has dashes for underscores.
struct Parameter {
    enum class Type : std::uint8_t {
        text,
        words,  ///< A text that the command line may take as several words.
        texts,
        count,  ///< A whole number above zero.
        flag,
    };
    enum class Place : std::uint8_t { option, positional, required_positional };

    std::string_view name;
    Type type = Type::text;
    std::string_view placeholder;
    std::string_view help;
    Place place = Place::option;
    std::vector<std::string> choices;

    /// As it is typed: "--max-chars", "-k" or "PATH".
    [[nodiscard]] std::string spelling() const;
    /// By its placeholder: PATH, FILE, DIR, FOLDER, CSV or URL. No server takes such an argument.
    [[nodiscard]] bool names_path() const;
    /// The largest count that a server takes.
    [[nodiscard]] int most_served() const;
};

/// The arguments of one call, already checked against the parameters.
class Arguments {
public:
    explicit Arguments(JsonValue object) : object_(object) {}

    [[nodiscard]] bool has(std::string_view name) const { return static_cast<bool>(object_[name]); }
    [[nodiscard]] std::string text(std::string_view name) const { return object_[name].scalar(); }
    [[nodiscard]] std::vector<std::string> texts(std::string_view name) const;
    [[nodiscard]] std::optional<std::size_t> count(std::string_view name) const;
    [[nodiscard]] bool flag(std::string_view name) const { return object_[name].is_true(); }
    /// One of the parameter's choices, in lower case; empty if it was not given.
    [[nodiscard]] std::string choice(std::string_view name) const;
    /// "today", or a date with or without a time. A year or a month alone means its first day.
    [[nodiscard]] std::optional<DateBound> date(std::string_view name) const;
    /// From `where`, `after` and `before`.
    [[nodiscard]] Filter filter() const;

private:
    JsonValue object_;
};

/// Hears from an operation while it runs.
struct Observer {
    std::function<void(const Json&)> row;      ///< A line of JSON Lines output.
    std::function<void(const Json&)> interim;  ///< The answer of one round of an operation that goes on.
    ProgressObserver progress;                 ///< May be empty. Called from another thread.
    /// Shows what would be done, and asks whether to do it. Empty where nobody can be asked.
    std::function<bool(const Json&)> confirm;
};

struct Call {
    Workspace& workspace;
    Arguments arguments;
    const Observer& observer;
};

struct Answer {
    enum class Verdict : std::uint8_t { done, partly_failed, failed };

    std::optional<Json> json;  ///< None where all went to the observer.
    Verdict verdict = Verdict::done;
};

/// Who may call an operation.
enum class Reach : std::uint8_t {
    undecided,  ///< Counts as `local`, and fails a test.
    local,      ///< The command line and the C++ API alone.
    served,     ///< Also HTTP and MCP; if it writes, only under `--allow-write`.
};

/// Each operation is declared once, and every way of calling it is made from that.
struct Operation {
    std::string_view name;
    std::string_view help;
    std::vector<Parameter> parameters;
    bool writes = false;
    Answer (*run)(const Call&) = nullptr;
    Reach reach = Reach::undecided;
    std::string_view served_defaults =
        "{}";                           ///< Arguments that bound a server's answer where none are given.
    std::string_view writes_only_with;  ///< An argument without which it only reads.
};

[[nodiscard]] std::span<const Operation> all_operations();
[[nodiscard]] const Operation& find_operation(std::string_view name,
                                              std::span<const Operation> among = all_operations());

/// Fails with `ErrorCode::usage` unless `arguments` is a JSON object.
[[nodiscard]] JsonValue parse_arguments(JsonParser& parser, std::string_view arguments);

/// `arguments` is a JSON object. Throws a Failure.
[[nodiscard]] Answer run_operation(Workspace& workspace, const Operation& operation,
                                   std::string_view arguments, const Observer& observer);

// The operations, by the file that declares them.
[[nodiscard]] std::vector<Operation> writing_operations();
[[nodiscard]] Operation reconvert_operation();
[[nodiscard]] Operation withdraw_operation();
[[nodiscard]] Operation forget_operation();
[[nodiscard]] std::vector<Operation> extracting_operations();
[[nodiscard]] Operation search_operation();
[[nodiscard]] Operation facets_operation();
[[nodiscard]] std::vector<Operation> listing_operations();
[[nodiscard]] Operation export_operation();
[[nodiscard]] std::vector<Operation> fact_operations();
[[nodiscard]] Operation graph_operation();
[[nodiscard]] std::vector<Operation> governing_operations();
[[nodiscard]] std::vector<Operation> entity_operations();
[[nodiscard]] std::vector<Operation> skill_operations();
[[nodiscard]] Operation curate_operation();
[[nodiscard]] Operation show_operation();
[[nodiscard]] Operation convert_operation();
[[nodiscard]] Operation doctor_operation();
[[nodiscard]] std::vector<Operation> moving_operations();
[[nodiscard]] std::vector<Operation> health_operations();

/// `where`, `after` and `before`.
[[nodiscard]] std::vector<Parameter> filter_parameters();

}  // namespace recount
