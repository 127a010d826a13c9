#include "base/error.hpp"

#include <cerrno>
#include <new>
#include <system_error>

#include <fmt/format.h>

namespace recount {

std::string Error::message() const {
    return next_step.empty() ? problem : problem + " " + next_step;
}

void fail(ErrorCode code, std::string problem, std::string next_step) {
    throw Failure({.code = code, .problem = std::move(problem), .next_step = std::move(next_step)});
}

Error system_error(std::string_view action, std::string_view path) {
    const int cause = errno;
    return {
        .code = ErrorCode::io,
        .problem = fmt::format("Cannot {} {}: {}.", action, path, std::generic_category().message(cause)),
        .next_step = cause == ENOSPC ? "Free some space, then run the command again." : "",
    };
}

Error current_error() {
    try {
        throw;
    } catch (const Failure& failure) {
        return failure.error();
    } catch (const std::bad_alloc&) {
        return {.code = ErrorCode::limit, .problem = "There is not enough memory for this."};
    } catch (const std::system_error& error) {
        return {.code = ErrorCode::io, .problem = error.what()};
    } catch (const std::exception& error) {
        return {.code = ErrorCode::bad_input, .problem = error.what()};
    }
}

}  // namespace recount
