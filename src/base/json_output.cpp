#include "base/json_output.hpp"

#include <cmath>

#include <fmt/format.h>

namespace recount {

Json::Json(double number) : text_(std::isfinite(number) ? fmt::format("{}", number) : "null") {}

Json Json::raw(std::string text) {
    Json json;
    json.text_ = std::move(text);
    return json;
}

Json Json::text_or_null(std::string_view text) {
    return text.empty() ? Json() : Json(text);
}

Json Json::object(std::initializer_list<Member> members) {
    Json json = raw("{}");
    for (const auto& [key, value] : members) {
        json.set(key, value);
    }
    return json;
}

Json Json::array(std::initializer_list<Json> items) {
    Json json = raw("[]");
    for (const Json& item : items) {
        json.push(item);
    }
    return json;
}

void Json::reopen() {
    text_.pop_back();
    if (text_.size() > 1) {
        text_ += ',';
    }
}

Json& Json::set(std::string_view key, const Json& value) {
    reopen();
    text_.append(json_string(key)).append(":").append(value.text_).append("}");
    return *this;
}

Json& Json::push(const Json& item) {
    reopen();
    text_.append(item.text_).append("]");
    return *this;
}

}  // namespace recount
