#pragma once

#include <cstdint>
#include <expected>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>

namespace recount {

/// What kind of thing went wrong, which decides what happens to the work.
enum class ErrorCode : std::uint8_t {
    usage,        ///< The request or a setting is wrong.
    not_found,    ///< The request names something that does not exist.
    bad_input,    ///< A source is damaged. Trying the same bytes again cannot help.
    limit,        ///< A source is past a documented limit.
    unavailable,  ///< A converter, model, key or network is missing. The work waits for it.
    temporary,    ///< Worth trying again after a pause.
    io,           ///< The operating system refused to read or write.
    store,        ///< The store cannot be read or written. It ends the run.
    interrupted,  ///< The user asked to stop.
};

struct Error {
    ErrorCode code = ErrorCode::bad_input;
    std::string problem;    ///< What and where, as a sentence.
    std::string next_step;  ///< What the user can do about it; may be empty.

    [[nodiscard]] std::string message() const;
};

template <typename T>
using Result = std::expected<T, Error>;

/// Carries an Error past callers that can do nothing about it, such as a parser whose stream broke.
class Failure : public std::runtime_error {
public:
    explicit Failure(Error error) : std::runtime_error(error.message()), error_(std::move(error)) {}
    [[nodiscard]] const Error& error() const { return error_; }

private:
    Error error_;
};

[[noreturn]] void fail(ErrorCode code, std::string problem, std::string next_step = {});

/// "Cannot ACTION PATH: ..." with the cause that `errno` holds.
[[nodiscard]] Error system_error(std::string_view action, std::string_view path);

/// The exception being handled, as an Error. Only for use inside a `catch`.
[[nodiscard]] Error current_error();

/// Runs `work`, and turns whatever it throws into an Error.
template <typename Work>
[[nodiscard]] Result<std::invoke_result_t<Work&>> attempt(Work work) {
    try {
        if constexpr (std::is_void_v<std::invoke_result_t<Work&>>) {
            work();
            return {};
        } else {
            return work();
        }
    } catch (...) {
        return std::unexpected(current_error());
    }
}

/// The value, or a thrown Failure.
template <typename T>
T require(Result<T> result) {
    if (!result) {
        throw Failure(std::move(result.error()));
    }
    if constexpr (!std::is_void_v<T>) {
        return std::move(*result);
    }
}

}  // namespace recount
