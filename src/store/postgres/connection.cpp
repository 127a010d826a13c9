#include "store/postgres/connection.hpp"

#include <array>

#include <fmt/format.h>
#include <libpq-fe.h>
#include <poll.h>
#include <sys/socket.h>

#include "base/deadline.hpp"
#include "base/error.hpp"
#include "base/files.hpp"
#include "base/stop.hpp"
#include "base/text.hpp"
#include "store/outage.hpp"
#include "store/postgres/dialect.hpp"

namespace recount::postgres {
namespace {

constexpr int oldest_version = 18'0000;
constexpr int binary = 1;

// clang-format off
constexpr char session_settings[] = {
#embed "src/store/postgres/session.sql" suffix(,)
    0};
// clang-format on

PGconn* connect_to(const std::string& url) {
    // What comes before the URL gives way to it. An empty value leaves the choice to libpq.
    // The keepalives end the wait for a server whose host has vanished.
    const std::array<const char*, 8> keys{
        "fallback_application_name", "connect_timeout", "keepalives_idle", "keepalives_interval",
        "keepalives_count",          "dbname",          "client_encoding"};
    const std::array<const char*, 8> values{
        "recount", environment("PGCONNECT_TIMEOUT").empty() ? "10" : "", "30", "10", "3", url.c_str(),
        "UTF8"};
    return PQconnectdbParams(keys.data(), values.data(), 1);
}

std::string sentence_of(const char* message) {
    const std::string_view text(message == nullptr ? "" : message);
    return one_line(text.substr(0, text.find('\n')));
}

std::string next_step_for(std::string_view state) {
    if (state.starts_with("53")) {
        return "What was committed is safe. See that the server has room, then run the command again.";
    }
    if (state == "42501") {
        return "The role needs the right to create a schema in the database, and an administrator must once "
               "run CREATE EXTENSION vector there.";
    }
    if (state == "54000") {
        return "PostgreSQL indexes a path or a field's name of at most 2,700 bytes. Leave that file out with "
               "--exclude.";
    }
    return "";
}

bool has_event(int socket, short events, int milliseconds) {
    pollfd watched{.fd = socket, .events = events, .revents = 0};
    return ::poll(&watched, 1, milliseconds) > 0;
}

}  // namespace

Connection::Connection(const StoreAddress& address)
    : name_(address.name()), handle_(connect_to(address.url()), PQfinish) {
    if (PQstatus(handle_.get()) != CONNECTION_OK) {
        fail(ErrorCode::store,
             fmt::format("Cannot reach {}: {}.", name_, sentence_of(PQerrorMessage(handle_.get()))),
             "Check that the server runs, that the database exists, and the role's password.");
    }
    if (PQserverVersion(handle_.get()) < oldest_version ||
        sentence_of(PQparameterStatus(handle_.get(), "server_encoding")) != "UTF8") {
        fail(ErrorCode::store, fmt::format("{} cannot hold a store.", name_),
             "It needs PostgreSQL 18 or later, and a database whose encoding is UTF8.");
    }
    socket_ = PQsocket(handle_.get());
    PQsetNoticeProcessor(handle_.get(), [](void* /*unused*/, const char* /*notice*/) {}, nullptr);
    execute(std::data(session_settings));
}

void Connection::send(std::string_view text, std::span<const Parameter> parameters) {
    const std::string& name = prepared(text, parameters);
    std::vector<const char*> values;
    std::vector<int> sizes;
    for (const Parameter& parameter : parameters) {
        values.push_back(parameter.bytes.data());
        sizes.push_back(static_cast<int>(parameter.bytes.size()));
    }
    const std::vector<int> formats(parameters.size(), binary);
    require_sent(PQsendQueryPrepared(handle_.get(), name.c_str(), static_cast<int>(parameters.size()),
                                     values.data(), sizes.data(), formats.data(), binary));
    ++unanswered_;
}

const std::string& Connection::prepared(std::string_view text, std::span<const Parameter> parameters) {
    std::string key;
    for (const Parameter& parameter : parameters) {
        key += parameter.kind;
    }
    key.append(" ").append(text);
    if (const auto known = statements_.find(key); known != statements_.end()) {
        return known->second;
    }
    std::vector<Oid> types;
    for (const Parameter& parameter : parameters) {
        types.push_back(parameter.type);
    }
    std::string name = std::to_string(++last_statement_);
    require_sent(PQsendPrepare(handle_.get(), name.c_str(), translate(text, key).c_str(),
                               static_cast<int>(types.size()), types.data()));
    return statements_.emplace(std::move(key), std::move(name)).first->second;
}

std::vector<Answer> Connection::wait(std::size_t wanted) {
    require_sent(PQpipelineSync(handle_.get()));
    unanswered_ = 0;
    std::vector<Answer> answers;
    const PGresult* failure = nullptr;
    for (bool is_done = false; !is_done;) {
        PGresult* result = next_result();
        if (result == nullptr) {  // It ends each statement's results.
            is_done = PQstatus(handle_.get()) != CONNECTION_OK;
            continue;
        }
        Answer answer(result);
        const ExecStatusType status = PQresultStatus(result);
        failure = failure == nullptr && status == PGRES_FATAL_ERROR ? result : failure;
        is_done = status == PGRES_PIPELINE_SYNC;
        // Preparing a statement gives a result too, with no tag.
        if (result == failure || *PQcmdStatus(result) != '\0') {
            answers.push_back(std::move(answer));
        }
    }
    if (failure != nullptr || PQstatus(handle_.get()) != CONNECTION_OK) {
        statements_.clear();  // Those after the failure were never prepared.
        fail_with(failure);
    }
    answers.erase(answers.begin(), answers.end() - static_cast<std::ptrdiff_t>(wanted));
    return answers;
}

Answer Connection::ask(std::string_view text, sql::Values values) {
    send(text, parameters_of(values));
    return std::move(wait(1).front());
}

void Connection::execute(const std::string& text) {
    if (unanswered_ > 0) {
        wait();
    }
    require_sent(PQexitPipelineMode(handle_.get()));
    require_sent(PQsendQuery(handle_.get(), text.c_str()));
    std::vector<Answer> answers;
    const PGresult* failure = nullptr;
    while (PGresult* result = next_result()) {
        answers.emplace_back(result);
        failure = failure == nullptr && PQresultStatus(result) == PGRES_FATAL_ERROR ? result : failure;
    }
    if (PQenterPipelineMode(handle_.get()) == 0 || failure != nullptr ||
        PQstatus(handle_.get()) != CONNECTION_OK) {
        fail_with(failure);
    }
}

PGresult* Connection::next_result() {
    constexpr int pause_ms = 50;
    // A run that is stopped still commits what it has.
    int pauses_after_stop = 2000 / pause_ms;
    while (PQisBusy(handle_.get()) != 0) {
        if (has_event(socket_, POLLIN, pause_ms)) {
            if (PQconsumeInput(handle_.get()) == 0) {
                break;
            }
        } else if (Deadline::has_passed() || (stop_requested() && --pauses_after_stop < 0)) {
            const std::unique_ptr<PGcancelConn, decltype(&PQcancelFinish)> cancel(
                PQcancelCreate(handle_.get()), PQcancelFinish);
            if (PQcancelBlocking(cancel.get()) == 0) {
                ::shutdown(socket_, SHUT_RDWR);
            }
        }
    }
    return PQgetResult(handle_.get());
}

bool Connection::is_lost() const {
    return PQstatus(handle_.get()) != CONNECTION_OK || has_event(socket_, POLLRDHUP, 0);
}

bool Connection::has_notice() {
    require_sent(PQconsumeInput(handle_.get()));
    bool has_some = false;
    while (PGnotify* notice = PQnotifies(handle_.get())) {
        PQfreemem(notice);
        has_some = true;
    }
    return has_some;
}

void Connection::require_sent(int is_sent) {
    if (is_sent == 0) {
        fail_with(nullptr);
    }
}

void Connection::fail_with(const PGresult* result) {
    const std::string state = sentence_of(PQresultErrorField(result, PG_DIAG_SQLSTATE));
    // The server's details can quote a row.
    const std::string cause = sentence_of(
        state.empty() ? PQerrorMessage(handle_.get()) : PQresultErrorField(result, PG_DIAG_MESSAGE_PRIMARY));
    if (state.empty() || is_lost()) {
        ::shutdown(PQsocket(handle_.get()), SHUT_RDWR);  // Nobody knows where in the pipeline it stands.
        throw Failure(outage(fmt::format("The connection to {} was lost: {}.", name_, cause)));
    }
    if (state == "57014") {
        throw_if_stopped();
    }
    fail(ErrorCode::store, fmt::format("Cannot use {}: {}.", name_, cause), next_step_for(state));
}

}  // namespace recount::postgres
