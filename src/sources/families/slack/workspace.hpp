#pragma once

#include <map>
#include <string>
#include <string_view>

#include "sources/exports/people.hpp"

namespace recount::slack {

struct User {
    Person person;
    std::string mention;  ///< What follows the "@".
};

/// The names that messages refer to by ID.
struct Workspace {
    std::map<std::string, User, std::less<>> users;
    std::map<std::string, std::string, std::less<>> channel_names;
};

/// `profile` is the user's in users.json, or the one that a message carries.
[[nodiscard]] User user_of(std::string_view id, JsonValue user, JsonValue profile);

/// Slack's markup as people see it: mentions by name, links with their addresses, and no access tokens.
[[nodiscard]] std::string plain_text(std::string_view text, const Workspace& workspace);

/// One file of a channel's messages.
void read_day(const Workspace& workspace, const Conversation& channel, Stream& bytes, RecordSink& sink);

}  // namespace recount::slack
