#pragma once

#include <cstdint>
#include <cstdio>
#include <string>
#include <string_view>

namespace recount {

enum class Style : std::uint8_t { plain, bold, dim, match, warning };

/// Standard output or error. All text for people goes through here, which keeps a source's control characters
/// from the terminal. Styles apply only on a terminal.
class Terminal {
public:
    explicit Terminal(std::FILE* file);

    Terminal& write(std::string_view text, Style style = Style::plain);
    Terminal& line(std::string_view text = {}, Style style = Style::plain);
    /// JSON has its control characters escaped already.
    void json_line(std::string_view json);
    /// Replaces the line that the cursor is on, and stays on it.
    void status_line(std::string_view text);
    /// Throws if anything could not be written.
    void flush();

    [[nodiscard]] bool is_interactive() const { return is_interactive_; }
    [[nodiscard]] std::size_t columns() const;

private:
    void put(std::string_view bytes);

    std::FILE* file_;
    bool is_interactive_;
    bool has_colour_;
};

/// "12,345".
[[nodiscard]] std::string with_commas(std::int64_t number);
/// "1 file", "2,000 files".
[[nodiscard]] std::string counted(std::int64_t number, std::string_view noun);
[[nodiscard]] std::string in_bytes(double bytes);
[[nodiscard]] std::string in_time(double seconds);

}  // namespace recount
