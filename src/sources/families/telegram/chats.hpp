#pragma once

#include "sources/exports/family.hpp"

namespace recount::telegram {

/// Reads one file: a single chat, or a full export with lists of them.
void read_chats(const Export& files, Stream& bytes, RecordSink& sink);

}  // namespace recount::telegram
