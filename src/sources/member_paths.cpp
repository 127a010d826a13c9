#include "sources/member_paths.hpp"

#include <fmt/format.h>

#include "base/text.hpp"

namespace recount {
namespace {

/// The most that Linux allows a path.
constexpr std::size_t max_name_bytes = 4096;

std::string relative_name(std::string_view name) {
    const std::string slashed = replace_all(utf8_prefix(name, max_name_bytes), "\\", "/");
    std::vector<std::string> steps;
    for (const std::string_view step : split(slashed, '/')) {
        if (!step.empty() && step != "." && step != "..") {
            steps.emplace_back(step);
        }
    }
    return steps.empty() ? "unnamed" : join(steps, "/");
}

}  // namespace

std::string MemberPaths::add(std::string_view folder, std::string_view name) {
    std::string path = std::string(folder) + relative_name(name);
    for (;;) {
        const std::uint32_t uses = ++uses_[std::hash<std::string>{}(path)];
        if (uses == 1) {
            return path;
        }
        // The extension stays last, and the numbered name may be taken too.
        path.insert(path.size() - file_name(path).size() + file_stem(path).size(),
                    fmt::format(" ({})", uses));
    }
}

}  // namespace recount
