#include "server/masking.hpp"

#include <algorithm>
#include <functional>
#include <set>

#include "base/text.hpp"
#include "inference/secrets.hpp"

namespace recount {
namespace {

constexpr std::string_view mask = "[secret]";
constexpr std::size_t shortest_secret = 6;
/// Each is looked for in every text.
constexpr std::size_t most_secrets = 200;

using Rewrite = std::function<std::string(std::string_view name, std::string_view text)>;

/// Facets and filters name their field beside its values, where metadata has it as the key.
std::string_view label_of(JsonValue object, std::string_view object_name, std::string_view key) {
    if (object["field"] && (key == "values" || key == "min" || key == "max")) {
        return object["field"].text();
    }
    return key == "value" && object["documents"] ? object_name : key;
}

Json rewrite_texts(JsonValue value, std::string_view name, const Rewrite& rewrite) {
    if (value.kind() == JsonValue::Kind::array) {
        return Json::array_of(value.items(),
                              [&](JsonValue item) { return rewrite_texts(item, name, rewrite); });
    }
    if (value.kind() == JsonValue::Kind::object) {
        Json object = Json::object();
        for (const auto& [key, member] : value.members()) {
            object.set(key, rewrite_texts(member, label_of(value, name, key), rewrite));
        }
        return object;
    }
    const std::string text = value.scalar();
    const std::string rewritten = value.kind() == JsonValue::Kind::boolean ? text : rewrite(name, text);
    return rewritten == text ? Json::raw(value.dump()) : Json(rewritten);
}

/// Metadata such as {"password": "…"} is known for a secret only by its name.
std::string mask_member(std::string_view name, std::string_view text) {
    const std::string label = std::string(name) + ": ";
    const std::string masked = mask_secrets(std::string(text));
    const std::string labelled = masked.contains('\n') || masked.empty() ? "" : mask_secrets(label + masked);
    return labelled.starts_with(label) ? labelled.substr(label.size()) : masked;
}

/// What the masks in `masked` stand for. Plain words are left out, since they mean other things elsewhere.
void gather_secrets(std::string_view text, std::string_view masked, std::set<std::string>& secrets) {
    for (std::size_t at = 0; (at = masked.find(mask)) < text.size() && secrets.size() < most_secrets;) {
        text.remove_prefix(at);
        masked.remove_prefix(at + mask.size());
        const std::size_t end = masked.empty() ? text.size() : text.find(masked.substr(0, masked.find(mask)));
        if (end == std::string_view::npos) {
            return;
        }
        std::string_view secret = text.substr(0, end);
        secret.remove_prefix(std::min(secret.find_first_not_of("\"'`"), secret.size()));
        secret = secret.substr(0, secret.find_last_not_of("\"'`.,;") + 1);
        if (secret.size() >= shortest_secret && !std::ranges::all_of(secret, is_ascii_letter)) {
            secrets.emplace(secret);
        }
        text.remove_prefix(end);
    }
}

}  // namespace

Json with_secrets_masked(JsonValue answer) {
    std::set<std::string> secrets;
    Json masked = rewrite_texts(answer, "", [&](std::string_view name, std::string_view text) {
        std::string safe = mask_member(name, text);
        gather_secrets(text, safe, secrets);
        return safe;
    });
    secrets.erase(std::string(mask));
    if (secrets.empty()) {
        return masked;
    }
    JsonParser parser;
    return rewrite_texts(require(parser.parse(masked.text())), "",
                         [&](std::string_view /*name*/, std::string_view text) {
                             std::string safe(text);
                             for (const std::string& secret : secrets) {
                                 safe = replace_all(safe, secret, mask);
                             }
                             return safe;
                         });
}

}  // namespace recount
