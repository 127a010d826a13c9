#pragma once

#include <condition_variable>
#include <filesystem>
#include <mutex>
#include <string>
#include <string_view>

#include "base/process.hpp"
#include "base/temporary_folder.hpp"

// What the converters that run other projects' programs have in common.
namespace recount {

/// Bounds how many programs of one kind run at once.
class Slots {
public:
    /// Waits for a place, and holds it.
    class Held {
    public:
        Held(Slots& slots, std::size_t most);
        Held(const Held&) = delete;
        Held& operator=(const Held&) = delete;
        ~Held();

    private:
        Slots& slots_;
    };

private:
    std::mutex mutex_;
    std::condition_variable freed_;
    std::size_t taken_ = 0;
};

/// Returns the new file. Give it a fixed name: the user's could read as an option or an address.
[[nodiscard]] std::filesystem::path copy_into(const TemporaryFolder& folder, std::string_view name,
                                              Stream& bytes);

/// Changes when the file is replaced.
[[nodiscard]] std::string installation_of(const std::filesystem::path& file);

/// The start of what the program prints for one option; empty if it fails. Each installation is asked once.
[[nodiscard]] std::string ask_program(const std::filesystem::path& program, const std::string& option,
                                      const ProcessLimits& limits);

/// `name` and the first word of `answer` that is like "2.4.1", as "name/2.4.1"; without one, `name` alone.
[[nodiscard]] std::string with_version(std::string_view name, std::string_view answer);

/// `, saying "…"` with the last line of a program's errors, if there is one. Without the temporary folder,
/// like failures read alike.
[[nodiscard]] std::string last_words(std::string_view errors, const TemporaryFolder& folder);

}  // namespace recount
