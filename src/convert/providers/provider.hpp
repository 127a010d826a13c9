#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.hpp"
#include "base/stream.hpp"
#include "base/temporary_folder.hpp"
#include "convert/providers/excerpts.hpp"
#include "convert/providers/settings.hpp"

namespace recount {

/// Another project's program that turns files into Markdown.
struct Provider {
    std::string_view name;
    std::string_view program;
    std::string_view package;    ///< As pip installs it.
    std::string_view arguments;  ///< Those after the file's path, parted by spaces.
    std::string_view output;     ///< The file that they make it write for "input.TYPE".
    bool tells_version = true;
    MarkReader read_mark = nullptr;
};

[[nodiscard]] std::span<const Provider> all_providers();
/// Null for any other name.
[[nodiscard]] const Provider* find_provider(std::string_view name);

/// Its program on PATH. `ErrorCode::unavailable` if there is none.
[[nodiscard]] Result<std::filesystem::path> locate(const Provider& provider);

/// "docling/2.143.0", or the name alone if it tells no version. The program is asked once for each
/// installation of it.
[[nodiscard]] Result<std::string> identify(const Provider& provider, const ProviderSettings& settings);

/// Changes with the orders and limits, and when a program comes, goes or is replaced. It runs nothing.
[[nodiscard]] std::string fingerprint(const ProviderSettings& settings);

/// A copy of one file in a private temporary folder, which goes with this. The copy has a fixed name, so a
/// program never sees the user's, which could read as an option or an address.
class ProviderInput {
public:
    ProviderInput(std::string_view type, Stream& bytes);

    [[nodiscard]] const std::filesystem::path& file() const { return file_; }

    /// What the provider writes for the file, as valid UTF-8. Throws a Failure that names the program.
    [[nodiscard]] std::string convert(const Provider& provider, const ProviderSettings& settings) const;

private:
    TemporaryFolder folder_;
    std::filesystem::path file_;
};

}  // namespace recount
