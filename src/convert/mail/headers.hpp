#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/time.hpp"
#include "convert/mail/address.hpp"

namespace recount::mail {

/// Whether a line starts with a header's name and its colon.
[[nodiscard]] bool is_header_line(std::string_view line);

/// The headers of a message or of one of its parts. Making it only finds them, and reads nothing of the body.
/// It points into the bytes. Names match in any case, and a missing header gives nothing.
class Headers {
public:
    explicit Headers(std::string_view bytes);

    [[nodiscard]] bool empty() const { return fields_.empty(); }
    /// What follows the headers, as it is.
    [[nodiscard]] std::string_view body() const { return body_; }

    /// The first header of that name, decoded, on one line.
    [[nodiscard]] std::string text(std::string_view name) const;
    /// Of every header of that name, such as "To".
    [[nodiscard]] std::vector<Address> addresses(std::string_view name) const;
    /// The first in `From`, or else in `Sender`.
    [[nodiscard]] Address sender() const;
    /// Without its angle brackets.
    [[nodiscard]] std::string message_id() const;
    /// Of `Date`, or else of the last `Received` to be added. One without an offset is in `zone`.
    [[nodiscard]] std::optional<Time> date(const Zone& zone = {}) const;

    /// In lower case, what stands before the parameters: "text/plain".
    [[nodiscard]] std::string token(std::string_view name) const;
    /// A parameter, named in lower case, with its RFC 2231 pieces joined and decoded.
    [[nodiscard]] std::string parameter(std::string_view name, std::string_view key) const;

private:
    [[nodiscard]] std::string_view raw(std::string_view name) const;
    [[nodiscard]] std::string unfolded(std::string_view value) const;

    std::vector<std::pair<std::string_view, std::string_view>> fields_;
    std::string_view body_;
};

}  // namespace recount::mail
