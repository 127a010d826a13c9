#pragma once

#include <string>
#include <string_view>

#include "sources/exports/family.hpp"

namespace recount::whatsapp {

/// `name` is the chat's, and empty where neither its file nor its folder gives one.
void read_chat(const Export& files, std::string_view path, const std::string& name, Stream& bytes,
               RecordSink& sink);

}  // namespace recount::whatsapp
