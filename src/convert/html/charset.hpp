#pragma once

#include <string>
#include <string_view>

namespace recount::html {

/// The charset that browsers use for a label, by ICU's name: "iso-8859-1" gives "windows-1252". Empty for an
/// unknown label.
[[nodiscard]] std::string charset_for_label(std::string_view label);

/// The label in a `meta` element, or else the XML declaration, among a page's first bytes; empty without one.
[[nodiscard]] std::string declared_charset_label(std::string_view head);

/// Like `charset_for_label`, for a label that was read from the file itself.
[[nodiscard]] std::string charset_for_declaration(std::string_view label);

}  // namespace recount::html
