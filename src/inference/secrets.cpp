#include "inference/secrets.hpp"

#include <re2/re2.h>

#include "base/json.hpp"
#include "base/text.hpp"

namespace recount {

std::string mask_secrets(std::string text) {
    static const RE2 private_key(
        R"((?s)-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----.*?(?:-----END [A-Z ]*-----|$))");
    // The body of a key is long enough to be cut off from its first line.
    static const RE2 base64_lines(R"((?m)(?:^[A-Za-z0-9+/]{60,76}=*$\n?){2,})");
    static const RE2 token(
        R"(\b(?:(?:sk|pk|rk)[-_][\w-]{16,}|(?:gh[pousr]|hf|npm|gsk|r8)_\w{20,}|(?:github_pat_|glpat-|pypi-|xai-)[\w-]{20,})"
        R"(|xox[a-z]-[\w-]{10,}|(?:AKIA|ASIA)[0-9A-Z]{16}|AIza[\w-]{30,}|ya29\.[\w.-]{20,}|eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*))");
    static const RE2 in_url(R"((://[^\s/:@]+:)[^\s/@]+@)");
    static const RE2 bearer(R"((?i)(\b(?:bearer|authorization: *basic) +)[\w.~+/=-]{16,})");
    static const RE2 assigned(
        R"((?i)((?:password|passwd|passphrase|pwd|secret|token|api[_ -]?key|access[_ -]?key)["']? *[:=] *)(?:"[^"\n]+"|'[^'\n]+'|[^\s"']{4,}))");
    static const RE2 told(
        R"((?i)(\b(?:password|passphrase|passcode|pin|api key) (?:is|was) +)\S*[\d!#$%&*_@]\S*)");
    for (const RE2* whole : {&private_key, &base64_lines, &token}) {
        RE2::GlobalReplace(&text, *whole, "[secret]");
    }
    RE2::GlobalReplace(&text, in_url, R"(\1[secret]@)");
    for (const RE2* led : {&bearer, &assigned, &told}) {
        RE2::GlobalReplace(&text, *led, R"(\1[secret])");
    }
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
