#include "store/postgres/url.hpp"

#include <map>
#include <memory>

#include <fmt/format.h>
#include <libpq-fe.h>

#include "base/error.hpp"

namespace recount::postgres {
namespace {

[[noreturn]] void refuse() {
    // libpq's own complaint would quote the URL.
    fail(ErrorCode::usage, "The store's URL cannot be read.",
         "Write it as postgresql://USER@HOST:PORT/DATABASE, and put the password in PGPASSWORD or ~/.pgpass. "
         "In a URL, @ is written %40, / is %2F and % is %25.");
}

}  // namespace

std::string public_name(const std::string& url) {
    const std::unique_ptr<PQconninfoOption, decltype(&PQconninfoFree)> options(
        PQconninfoParse(url.c_str(), nullptr), PQconninfoFree);
    // libpq takes all before the first @ for the user, even the parameters of a URL that has no path.
    const std::string_view rest = std::string_view(url).substr(url.find("://") + 3);
    const std::string_view authority = rest.substr(0, rest.find('/'));
    if (!options || (authority.contains('@') && authority.find('?') < authority.find('@'))) {
        refuse();
    }
    std::map<std::string, std::string> given;
    for (const PQconninfoOption* option = options.get(); option->keyword != nullptr; ++option) {
        given[option->keyword] = option->val == nullptr ? "" : option->val;
    }
    const std::string& host = given[given["host"].empty() ? "hostaddr" : "host"];
    // A bare @ or / in a password moves some of it into these.
    if ((host + given["dbname"]).contains('@') ||
        given["port"].find_first_not_of("0123456789,") != std::string::npos) {
        refuse();
    }
    const auto optional = [&](const char* before, const char* key, const char* after) {
        return given[key].empty() ? "" : before + given[key] + after;
    };
    return fmt::format("postgresql://{}{}{}/{}{}", optional("", "user", "@"), host, optional(":", "port", ""),
                       given["dbname"], optional("?service=", "service", ""));
}

}  // namespace recount::postgres
