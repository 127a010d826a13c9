#include <fmt/format.h>
#include <re2/re2.h>

#include "base/text.hpp"
#include "sources/exports/records.hpp"
#include "sources/families/slack/workspace.hpp"

namespace recount::slack {
namespace {

/// What stands between angle brackets.
std::string expanded(std::string_view inner, const Workspace& workspace) {
    const std::string_view target = inner.substr(0, inner.find('|'));
    const std::string_view label = inner.substr(std::min(inner.size(), target.size() + 1));
    const std::string_view id = target.substr(std::min<std::size_t>(1, target.size()));
    const std::string_view fallback = label.empty() ? id : label;
    if (target.starts_with('@')) {
        const auto user = workspace.users.find(id);
        return fmt::format("@{}", user == workspace.users.end() ? fallback : user->second.mention);
    }
    if (target.starts_with('#')) {
        const auto channel = workspace.channel_names.find(id);
        return fmt::format("#{}", channel == workspace.channel_names.end() ? fallback : channel->second);
    }
    if (target.starts_with('!')) {
        return fmt::format("{}{}", id.starts_with("date^") || fallback.starts_with('@') ? "" : "@", fallback);
    }
    if (!target.contains(':')) {
        return fmt::format("<{}>", inner);
    }
    // Slack makes a link of a bare domain or address, with what was typed as its label.
    if (label.empty() || target.ends_with(label)) {
        return std::string(target.contains("://") || label.empty() ? target : label);
    }
    return fmt::format("{} ({})", label, target);
}

}  // namespace

std::string plain_text(std::string_view text, const Workspace& workspace) {
    std::string plain;
    for (std::size_t end = text.find('>'); end != std::string_view::npos; end = text.find('>')) {
        const std::size_t start = text.rfind('<', end);
        if (start == std::string_view::npos) {
            plain += text.substr(0, end + 1);
        } else {
            plain.append(text.substr(0, start))
                .append(expanded(text.substr(start + 1, end - start - 1), workspace));
        }
        text.remove_prefix(end + 1);
    }
    plain = unescape_chat(plain.append(text));
    if (plain.contains("=xox") || plain.contains("pub_secret=")) {
        static const RE2 token(R"([?&](?:\w+=xox[a-z][-.]|pub_secret=)[\w%.-]*\w)");
        RE2::GlobalReplace(&plain, token, "");
    }
    return plain;
}

}  // namespace recount::slack
