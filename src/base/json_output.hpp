#pragma once

#include <concepts>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/json.hpp"
#include "base/time.hpp"

namespace recount {

/// A JSON text, built by appending. Members keep their order, and the text is valid at every step.
class Json {
public:
    using Member = std::pair<std::string_view, Json>;

    // NOLINTBEGIN(google-explicit-constructor): objects are written as lists of plain values.
    Json() : text_("null") {}
    Json(bool value) : text_(value ? "true" : "false") {}
    Json(std::integral auto number) : text_(std::to_string(number)) {}
    Json(double number);
    Json(std::string_view text) : text_(json_string(text)) {}
    Json(const std::string& text) : text_(json_string(text)) {}
    Json(const char* text) : text_(json_string(text)) {}
    Json(Time time) : Json(to_rfc3339(time)) {}
    template <typename T>
    Json(const std::optional<T>& value) : Json(value ? Json(*value) : Json()) {}
    template <typename T>
    Json(const std::vector<T>& items) : text_("[]") {
        for (const T& item : items) {
            push(item);
        }
    }
    // NOLINTEND(google-explicit-constructor)

    [[nodiscard]] static Json object(std::initializer_list<Member> members = {});
    [[nodiscard]] static Json array(std::initializer_list<Json> items = {});
    /// An array of `convert(item)` for each item.
    [[nodiscard]] static Json array_of(const auto& items, auto convert) {
        Json json = array();
        for (const auto& item : items) {
            json.push(convert(item));
        }
        return json;
    }
    /// `text` must be JSON already.
    [[nodiscard]] static Json raw(std::string text);
    [[nodiscard]] static Json text_or_null(std::string_view text);

    /// Adds a member to an object.
    Json& set(std::string_view key, const Json& value);
    /// Adds an item to an array.
    Json& push(const Json& item);

    [[nodiscard]] const std::string& text() const { return text_; }

private:
    void reopen();

    std::string text_;
};

}  // namespace recount
