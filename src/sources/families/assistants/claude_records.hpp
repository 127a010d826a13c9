#pragma once

#include <map>
#include <string>

#include "sources/exports/people.hpp"

// The files of a Claude.ai export.

namespace recount::assistants {

/// From users.json, by their IDs. More than one make it a team's export.
using ClaudeUsers = std::map<std::string, Person, std::less<>>;

void read_claude_conversations(const ClaudeUsers& users, Stream& bytes, RecordSink& sink);
void read_claude_projects(Stream& bytes, RecordSink& sink);
void read_claude_memories(const ClaudeUsers& users, Stream& bytes, RecordSink& sink);

}  // namespace recount::assistants
