#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "convert/converter.hpp"
#include "convert/media/settings.hpp"
#include "convert/programs.hpp"

// Finding a tool gives `ErrorCode::unavailable` where `media_fingerprint` will tell that it has come, and
// `ErrorCode::temporary` where only another try can.
namespace recount {

/// Tools that one target of the Makefile installs together.
struct Toolset {
    std::string_view name;      ///< Of that target, and of the folder in the cache.
    std::string_view variable;  ///< Names another folder, which is then the only place that is searched.

    [[nodiscard]] std::filesystem::path folder() const;
    /// In the folder, else on PATH.
    [[nodiscard]] Result<std::filesystem::path> find(std::string_view program) const;
};

constexpr Toolset ocr_tools{.name = "ocr", .variable = "RECOUNT_OCR_ENV"};
constexpr Toolset speech_tools{.name = "speech", .variable = "RECOUNT_SPEECH_ENV"};

/// With every route off where the options have none.
[[nodiscard]] const MediaSettings& media_of(const ConvertOptions& options);

/// The ggml file that `speech.model` means.
[[nodiscard]] Result<std::filesystem::path> find_speech_model(const MediaSettings& settings);

/// Changes with the settings, and when a tool comes, goes or is replaced. It runs nothing.
[[nodiscard]] std::string media_fingerprint(const MediaSettings& settings);

/// For a tool that runs in `folder`. `seconds_key` is the setting that `seconds` came from.
[[nodiscard]] ProcessLimits tool_limits(const MediaSettings& settings, const TemporaryFolder& folder,
                                        std::int64_t seconds, std::string_view seconds_key);

/// Waits for the tool's end, and fails with its last words unless it succeeded.
void require_success(ChildProcess& process, std::string_view name, const TemporaryFolder& folder);

/// With a sentence ahead of its problem.
[[nodiscard]] Error prefaced(std::string_view preface, Error error);

/// Notes that the draft has text from this tool.
void credit(Draft& draft, const std::string& tool);

/// Notes that the file is to be converted again once what `cause` misses is there.
void wait_for(Draft& draft, const Error& cause);

/// The same, where nothing can be stored meanwhile.
[[noreturn]] void delay(Draft& draft, Error cause);

}  // namespace recount
