#include "server/service.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/deadline.hpp"
#include "base/task_pool.hpp"
#include "base/text.hpp"

namespace recount {
namespace {

constexpr std::size_t largest_reply = 64U << 20U;
/// Each has a connection with a cache of its own, so more would cost memory and gain no speed.
constexpr std::size_t workspaces_per_core = 2;
constexpr std::size_t fewest_workspaces = 4;
constexpr std::size_t most_workspaces = 16;

bool writes(const Operation& operation, JsonValue arguments) {
    return operation.writes && (operation.writes_only_with.empty() || arguments[operation.writes_only_with]);
}

void check_bounds(const Operation& operation, JsonValue arguments) {
    if (operation.name == "export" && ascii_lower(arguments["kind"].text()) == "qdrant") {
        fail(ErrorCode::usage, "An export to Qdrant sends the store elsewhere.",
             "Only the command line runs it.");
    }
    for (const Parameter& parameter : operation.parameters) {
        const JsonValue value = arguments[parameter.name];
        if (value && parameter.names_path()) {
            fail(ErrorCode::usage, fmt::format("\"{}\" names a path on the server.", parameter.name),
                 "Only the command line takes it.");
        }
        if (value && parameter.type == Parameter::Type::count &&
            (value.kind() != JsonValue::Kind::number || value.number() > parameter.most_served())) {
            fail(ErrorCode::usage, fmt::format("{} must be a whole number from 1 to {}.", parameter.name,
                                               parameter.most_served()));
        }
    }
}

Reply collect(Workspace& workspace, const Operation& operation, const Json& arguments) {
    std::string lines;
    const auto add_line = [&](const Json& row) {
        lines.append(row.text()).push_back('\n');
        if (lines.size() > largest_reply) {
            fail(ErrorCode::usage, fmt::format("The answer has over {} MB.", largest_reply >> 20U),
                 "Ask for less with a filter, or use the command line.");
        }
    };
    const Answer answer =
        run_operation(workspace, operation, arguments.text(), {.row = add_line, .interim = add_line});
    return answer.json ? Reply{.body = answer.json->text()}
                       : Reply{.body = std::move(lines), .is_lines = true};
}

}  // namespace

/// A workspace for one call. The one returned last goes out first, as its cache is the warmest.
class Service::Loan {
public:
    Loan(Service& service, Clock::time_point end) : service_(service) {
        std::unique_lock lock(service.mutex_);
        if (!service.returned_.wait_until(lock, end, [&] { return !service.idle_.empty(); })) {
            service.fail_for_time();
        }
        workspace_ = std::move(service.idle_.back());
        service.idle_.pop_back();
    }
    Loan(const Loan&) = delete;
    Loan& operator=(const Loan&) = delete;
    ~Loan() {
        const std::scoped_lock lock(service_.mutex_);
        service_.idle_.push_back(std::move(workspace_));
        service_.returned_.notify_one();
    }

    [[nodiscard]] Workspace& workspace() const { return *workspace_; }

private:
    Service& service_;
    std::unique_ptr<Workspace> workspace_;
};

Service::Service(const Workspace& workspace, bool allows_writing)
    : allows_writing_(allows_writing), time_limit_(workspace.settings().number("server.read_ms")) {
    idle_.resize(std::clamp(usable_cores() * workspaces_per_core, fewest_workspaces, most_workspaces));
    std::ranges::generate(idle_, [&] { return workspace.sibling(); });
}

std::string Service::refusal_of(const Operation& operation, JsonValue arguments) const {
    if (operation.reach != Reach::served) {
        return fmt::format("{} belongs to the command line alone.", operation.name);
    }
    return writes(operation, arguments) && !allows_writing_
               ? fmt::format("{} writes, and the server was started without --allow-write.", operation.name)
               : "";
}

void Service::fail_for_time() const {
    fail(ErrorCode::temporary,
         fmt::format("There was no answer within {} ms (server.read_ms).", time_limit_.count()),
         "Ask for less, or try again later.");
}

Reply Service::run(const Operation& operation, std::string_view arguments) {
    JsonParser parser;
    const JsonValue given = parse_arguments(parser, arguments);
    if (std::string refusal = refusal_of(operation, given); !refusal.empty()) {
        fail(ErrorCode::usage, std::move(refusal));
    }
    check_bounds(operation, given);
    const Json complete = with_defaults(given, operation.served_defaults);

    const Clock::time_point end = Clock::now() + time_limit_;
    std::unique_lock writing(writer_, std::defer_lock);
    if (writes(operation, given) && !writing.try_lock_until(end)) {
        fail_for_time();
    }
    const Loan loan(*this, end);
    // A write that has begun runs to its end, so that its caller knows what came of it.
    const Deadline deadline(writing ? Clock::time_point::max() : end);
    Result<Reply> reply = attempt([&] { return collect(loan.workspace(), operation, complete); });
    if (Deadline::has_passed()) {
        fail_for_time();
    }
    return require(std::move(reply));
}

Json with_defaults(JsonValue object, std::string_view defaults) {
    JsonParser parser;
    const JsonValue preset = require(parser.parse(defaults));
    Json complete = Json::object();
    for (const auto& [name, value] : preset.members()) {
        complete.set(name, Json::raw((object[name] ? object[name] : value).dump()));
    }
    for (const auto& [name, value] : object.members()) {
        if (!preset[name]) {
            complete.set(name, Json::raw(value.dump()));
        }
    }
    return complete;
}

}  // namespace recount
