#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace recount {

/// In an order, the built-in converter of the file's format.
constexpr std::string_view native_provider = "native";

struct ProviderSettings {
    /// By file type. A type without one is left to `native_provider`.
    std::map<std::string, std::vector<std::string>, std::less<>> orders;
    std::size_t jobs = 1;  ///< Programs that run at once.
    std::uint64_t seconds = 0;
    std::size_t memory_bytes = 0;
    std::size_t output_bytes = 0;
};

/// The type of files with this extension: itself, or its more usual spelling.
[[nodiscard]] constexpr std::string_view provider_type(std::string_view extension) {
    if (extension == "htm" || extension == "xhtml") {
        return "html";
    }
    if (extension == "jpeg") {
        return "jpg";
    }
    return extension == "tif" ? "tiff" : extension;
}

}  // namespace recount
