#include "cli/terminal.hpp"

#include <array>
#include <utility>

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/files.hpp"
#include "base/text.hpp"

namespace recount {

Terminal::Terminal(std::FILE* file)
    : file_(file),
      is_interactive_(::isatty(::fileno(file)) != 0 && environment("TERM") != "dumb"),
      has_colour_(is_interactive_ && environment("NO_COLOR").empty()) {}

void Terminal::put(std::string_view bytes) {
    (void)std::fwrite(bytes.begin(), 1, bytes.size(), file_);
}

Terminal& Terminal::write(std::string_view text, Style style) {
    constexpr std::array codes = {"", "1", "2", "1;33", "31"};
    const bool is_styled = has_colour_ && style != Style::plain;
    put(is_styled ? fmt::format("\x1b[{}m{}\x1b[0m", codes.at(std::to_underlying(style)), printable(text))
                  : printable(text));
    return *this;
}

Terminal& Terminal::line(std::string_view text, Style style) {
    return write(text, style).write("\n");
}

void Terminal::json_line(std::string_view json) {
    put(json);
    put("\n");
}

void Terminal::status_line(std::string_view text) {
    put("\r\x1b[K");
    write(text);
}

void Terminal::flush() {
    if (std::fflush(file_) != 0 || std::ferror(file_) != 0) {
        throw Failure(system_error("write", "the output"));
    }
}

std::size_t Terminal::columns() const {
    winsize size{};
    return ::ioctl(::fileno(file_), TIOCGWINSZ, &size) == 0 && size.ws_col > 20 ? size.ws_col : 100;
}

std::string with_commas(std::int64_t number) {
    return fmt::format("{}", fmt::group_digits(number));
}

std::string counted(std::int64_t number, std::string_view noun) {
    return fmt::format("{} {}{}", with_commas(number), noun, number == 1 ? "" : "s");
}

std::string in_bytes(double bytes) {
    if (bytes < 1e6) {
        return fmt::format("{:.0f} KB", bytes / 1e3);
    }
    return bytes < 1e9 ? fmt::format("{:.1f} MB", bytes / 1e6) : fmt::format("{:.1f} GB", bytes / 1e9);
}

std::string in_time(double seconds) {
    if (seconds < 100) {
        return fmt::format("{:.0f} s", seconds);
    }
    return seconds < 6000 ? fmt::format("{:.0f} min", seconds / 60) : fmt::format("{:.1f} h", seconds / 3600);
}

}  // namespace recount
