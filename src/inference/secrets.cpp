#include "inference/secrets.hpp"

#include <fmt/format.h>
#include <re2/re2.h>

#include "base/json.hpp"
#include "base/text.hpp"

namespace recount {
namespace {

/// Secrets that are known by their own shape.
void mask_shapes(std::string& text) {
    static const RE2 private_key(
        R"((?s)-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----.*?(?:-----END [A-Z ]*-----|$))");
    // The body of a key is long enough to be cut off from its first line.
    static const RE2 base64_lines(R"((?m)(?:^[ \t>]*[A-Za-z0-9+/]{60,76}=*[ \r]*$\n?){2,})");
    // A run of 16 tells a key from "sk-learn-based-model". Markdown may have a backslash before an
    // underscore.
    static const RE2 token(
        R"(\b(?:(?:sk|pk|rk|whsec)\\?[-_][\w\\-]*[A-Za-z0-9]{16}[\w\\-]*|(?:gh[pousr]|hf|npm|gsk|r8)\\?_[A-Za-z0-9]{20,})"
        R"(|(?:github\\?_pat\\?_|glpat-|pypi-AgE|GOCSPX-)[\w\\-]{20,}|xai-\w{20,}|xox[a-z]-[\w-]{10,}|(?:AKIA|ASIA)[0-9A-Z]{16})"
        R"(|AIza[\w\\-]{30,}|ya29\.[\w.\\-]{20,}|SG\.[\w-]{20,}\.[\w-]{20,}|eyJ[\w-]{8,}\.[\w\\-]{8,}\.[\w\\-]*))");
    for (const RE2* whole : {&private_key, &base64_lines, &token}) {
        RE2::GlobalReplace(&text, *whole, "[secret]");
    }
}

/// Secrets that are known by what stands before them, which is each pattern's first group.
void mask_values(std::string& text) {
    static const std::string password = R"((?:password|passwort|passwd|passphrase|passcode|pwd))";
    static const std::string key = R"((?:api|access|secret|private|account|signing)\\?[_ -]?key)";
    static const std::string assigns = R"(["'*`]* *[:=](?:\*\*)? *)";
    static const std::string quoted = R"("[^"\n]+"|'[^'\n]+')";
    // "The secret: patience" is prose, so after such words a value has a digit or a sign, or is very long.
    static const std::string no_word = R"([^\s"']*[\d!#$%&*_@][^\s"']{2,}|[^\s"']{3,}[\d#$%&_@]|\w{20,})";

    static const RE2 in_url(R"((://[^\s/:@]*:)[^\s/@]+@)");
    static const RE2 in_link(
        R"((hooks\.slack\.com/services/|/api/webhooks/|[?&](?:key|sig|signature)=)[\w%/+=-]{16,})");
    static const RE2 bearer(R"((?i)(\bauthorization["']?: *["']?(?:bearer|basic|token) +)[\w.~+/=-]+)");
    static const RE2 lone_bearer(R"((?i)(\bbearer +)(?:[\w.~+/=-]*\d[\w.~+/=-]{10,}|[\w.~+/=-]{24,}))");
    static const RE2 assigned(fmt::format(R"((?i)((?:{}|{}|_secret|_token){})(?:{}|[^\s"']{{4,}}))", password,
                                          key, assigns, quoted));
    static const RE2 maybe_assigned(
        fmt::format(R"((?i)((?:secret|token){})(?:{}|{}))", assigns, quoted, no_word));
    static const RE2 told(fmt::format(
        R"((?i)(\b(?:{}|{})(?: (?:for|of|to)(?: \S+){{1,3}}?)? (?:is|was):? +|--password +)(?:{}|{}))",
        password, key, quoted, no_word));
    static const RE2 pin(R"((?i)(\bpin(?: code| number)?(?: is| was|:| =) +)\d{4,8}\b)");

    RE2::GlobalReplace(&text, in_url, R"(\1[secret]@)");
    for (const RE2* led : {&in_link, &bearer, &lone_bearer, &assigned, &maybe_assigned, &told, &pin}) {
        RE2::GlobalReplace(&text, *led, R"(\1[secret])");
    }
}

}  // namespace

std::string mask_secrets(std::string text) {
    mask_shapes(text);
    mask_values(text);
    return text;
}

std::string complaint_in(const std::string& body, const std::string& key) {
    constexpr std::size_t max_quoted_bytes = 300;
    JsonParser parser;
    const JsonValue error = parser.parse(body).value_or(JsonValue())["error"];
    const std::string_view stated = error["message"] ? error["message"].text() : error.text();
    const std::string words = one_line(stated.empty() ? body : stated);
    return printable(
        utf8_prefix(mask_secrets(key.empty() ? words : replace_all(words, key, "[key]")), max_quoted_bytes));
}

}  // namespace recount
