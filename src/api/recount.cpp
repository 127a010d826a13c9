#include "recount/recount.hpp"

#include "api/operation.hpp"

namespace recount {
namespace {

Fault to_fault(const Error& error) {
    return {.is_usage = error.code == ErrorCode::usage, .message = error.message()};
}

Citation to_citation(JsonValue result) {
    return {.id = result["id"].scalar(),
            .text = result["text"].scalar(),
            .document = result["document"].scalar(),
            .source = result["source"].scalar(),
            .title = result["title"].scalar(),
            .start = static_cast<std::size_t>(result["start"].integer().value_or(0)),
            .end = static_cast<std::size_t>(result["end"].integer().value_or(0)),
            .score = result["score"].number().value_or(0)};
}

}  // namespace

std::string_view version() {
    return RECOUNT_VERSION;
}

Recount::Recount(std::unique_ptr<Workspace> workspace) : workspace_(std::move(workspace)) {}
Recount::Recount(Recount&&) noexcept = default;
Recount& Recount::operator=(Recount&&) noexcept = default;
Recount::~Recount() = default;

std::expected<Recount, Fault> Recount::open(const Options& options) {
    return attempt([&] { return Recount(std::make_unique<Workspace>(options)); }).transform_error(to_fault);
}

std::expected<std::string, Fault> Recount::call(std::string_view command, std::string_view arguments,
                                                const std::function<void(std::string_view)>& on_row) {
    const auto pass_on = [&](const Json& row) {
        if (on_row) {
            on_row(row.text());
        }
    };
    const Observer observer{.row = pass_on, .interim = pass_on};
    return attempt([&] {
               const Answer answer = run_operation(*workspace_, find_operation(command), arguments, observer);
               return answer.json ? answer.json->text() : std::string();
           })
        .transform_error(to_fault);
}

std::expected<std::string, Fault> Recount::ingest(const std::filesystem::path& path) {
    return call("ingest", Json::object({{"paths", path.string()}}).text());
}

std::expected<std::vector<Citation>, Fault> Recount::search(std::string_view query, std::size_t k) {
    return call("search", Json::object({{"query", query}, {"k", k}}).text())
        .transform([](const std::string& answer) {
            JsonParser parser;
            std::vector<Citation> citations;
            for (const JsonValue result : require(parser.parse(answer))["results"].items()) {
                citations.push_back(to_citation(result));
            }
            return citations;
        });
}

}  // namespace recount
