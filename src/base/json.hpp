#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/error.hpp"

namespace recount {

/// A value inside parsed JSON. Sources leave out and retype fields freely, so asking for what is not there
/// gives a missing value, empty text or no items, never an error. Valid until its parser parses again.
class JsonValue {
public:
    enum class Kind : std::uint8_t { missing, null, boolean, number, string, array, object };

    [[nodiscard]] Kind kind() const;
    /// Neither missing nor null.
    explicit operator bool() const { return kind() > Kind::null; }

    [[nodiscard]] JsonValue operator[](std::string_view key) const;
    [[nodiscard]] JsonValue first() const;
    [[nodiscard]] std::vector<JsonValue> items() const;
    [[nodiscard]] std::vector<std::pair<std::string_view, JsonValue>> members() const;

    /// A string's value; empty for any other kind.
    [[nodiscard]] std::string_view text() const;
    /// A string's value, or a number or boolean written out with all its digits; else empty.
    [[nodiscard]] std::string scalar() const;
    /// Of a number, or of a string that holds one.
    [[nodiscard]] std::optional<double> number() const;
    [[nodiscard]] std::optional<std::int64_t> integer() const;
    [[nodiscard]] bool is_true() const;
    /// As compact JSON.
    [[nodiscard]] std::string dump() const;

private:
    friend struct JsonAccess;
    std::array<std::uint64_t, 2> element_{};  ///< simdjson's element, without its header.
};

/// Parses one text after another into the same buffers. For one thread at a time.
class JsonParser {
public:
    JsonParser();
    JsonParser(JsonParser&&) noexcept;
    JsonParser& operator=(JsonParser&&) noexcept;
    ~JsonParser();

    /// Copies what it needs from `text`. Nesting past 1,024 levels is an error.
    [[nodiscard]] Result<JsonValue> parse(std::string_view text);

private:
    struct State;
    std::unique_ptr<State> state_;
};

/// `text` as a JSON string, with its quotes. Invalid UTF-8 becomes U+FFFD.
[[nodiscard]] std::string json_string(std::string_view text);

}  // namespace recount
