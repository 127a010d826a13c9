#pragma once

#include <optional>
#include <string>

#include "base/time.hpp"
#include "convert/xml.hpp"
#include "domain/representation.hpp"

namespace recount::office {

/// What a file says about itself.
struct Properties {
    std::string title;
    std::string author;
    std::optional<Time> created;
    std::optional<Time> saved;
};

/// From the children of `list`, as Office Open XML and OpenDocument name them.
[[nodiscard]] Properties read_properties(const xml::Node& list, const Zone& zone);

/// From the "SummaryInformation" stream of a compound file ([MS-OLEPS]).
[[nodiscard]] Properties read_summary(std::string_view stream);

/// Leaves out the values that programs and templates fill in when the author gave none.
void describe(const Properties& properties, Description& description);

}  // namespace recount::office
