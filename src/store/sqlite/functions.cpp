#include "store/sqlite/functions.hpp"

#include <array>
#include <cerrno>
#include <csignal>

#include <fmt/format.h>
#include <sqlite3.h>
#include <unistd.h>

#include "base/text.hpp"
#include "base/time.hpp"

namespace recount::sqlite {
namespace {

std::string_view text_of(sqlite3_value* value) {
    const auto* text = reinterpret_cast<const char*>(sqlite3_value_text(value));
    return text == nullptr ? "" : text;
}

void give(sqlite3_context* result, const std::string& text) {
    sqlite3_result_text64(result, text.data(), text.size(), SQLITE_TRANSIENT, SQLITE_UTF8);
}

/// A holder is this and a process ID.
std::string host_prefix() {
    std::array<char, 256> name{};
    ::gethostname(name.data(), name.size() - 1);
    return fmt::format("{}:", name.data());
}

/// SQL's own `lower` knows only ASCII.
void folded(sqlite3_context* result, int /*count*/, sqlite3_value** arguments) {
    give(result, fold_case(text_of(*arguments)));
}

void leading_integer(sqlite3_context* result, int /*count*/, sqlite3_value** arguments) {
    sqlite3_result_int64(result, sqlite3_value_int64(*arguments));
}

void now_ms(sqlite3_context* result, int /*count*/, sqlite3_value** /*arguments*/) {
    sqlite3_result_int64(result, Time::now().unix_ms);
}

void this_holder(sqlite3_context* result, int /*count*/, sqlite3_value** /*arguments*/) {
    give(result, host_prefix() + std::to_string(::getpid()));
}

void has_died(sqlite3_context* result, int /*count*/, sqlite3_value** arguments) {
    const std::string prefix = host_prefix();
    const std::string_view holder = text_of(*arguments);
    const auto process =
        holder.starts_with(prefix) ? parse_integer(holder.substr(prefix.size())) : std::nullopt;
    sqlite3_result_int(result,
                       process && ::kill(static_cast<pid_t>(*process), 0) != 0 && errno == ESRCH ? 1 : 0);
}

}  // namespace

void add_functions(sqlite3* connection) {
    const auto add = [&](const char* name, int arguments, int flags, auto* function) {
        sqlite3_create_function(connection, name, arguments, SQLITE_UTF8 | flags, nullptr, function, nullptr,
                                nullptr);
    };
    add("fold_case", 1, SQLITE_DETERMINISTIC, folded);
    add("leading_integer", 1, SQLITE_DETERMINISTIC, leading_integer);
    add("now_ms", 0, 0, now_ms);
    add("this_holder", 0, 0, this_holder);
    add("has_died", 1, 0, has_died);
}

}  // namespace recount::sqlite
