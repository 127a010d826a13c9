#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>

namespace recount {

/// Turns the names in an archive, which may repeat or point anywhere, into distinct relative paths.
class MemberPaths {
public:
    /// `folder` is empty, or ends in a slash. The second "a.md" becomes "a (2).md".
    [[nodiscard]] std::string add(std::string_view folder, std::string_view name);

private:
    /// By hash, to stay small. A collision only numbers a name that did not need it.
    std::unordered_map<std::size_t, std::uint32_t> uses_;
};

}  // namespace recount
