#include "convert/programs.hpp"

#include <algorithm>
#include <map>

#include <fcntl.h>
#include <fmt/format.h>

#include "base/decode.hpp"
#include "base/stop.hpp"
#include "base/text.hpp"

namespace recount {

namespace fs = std::filesystem;

Slots::Held::Held(Slots& slots, std::size_t most) : slots_(slots) {
    std::unique_lock lock(slots_.mutex_);
    slots_.freed_.wait(lock, [&] { return slots_.taken_ < most; });
    throw_if_stopped();
    ++slots_.taken_;
}

Slots::Held::~Held() {
    const std::scoped_lock lock(slots_.mutex_);
    --slots_.taken_;
    slots_.freed_.notify_all();
}

fs::path copy_into(const TemporaryFolder& folder, std::string_view name, Stream& bytes) {
    fs::path file = folder.path() / name;
    const Descriptor copy = open_file(file, O_WRONLY | O_CREAT | O_EXCL);
    std::uint64_t size = 0;
    for (auto piece = bytes.read(); !piece.empty(); piece = bytes.read()) {
        write_at(copy, piece, size, file.native());
        size += piece.size();
    }
    return file;
}

std::string installation_of(const fs::path& file) {
    std::error_code gone;
    return fmt::format("{} {}", file.string(), fs::last_write_time(file, gone).time_since_epoch().count());
}

std::string ask_program(const fs::path& program, const std::string& option, const ProcessLimits& limits) {
    constexpr std::size_t answer_bytes = 8192;
    static std::mutex mutex;
    static std::map<std::string, std::string> answers;
    const std::string question = installation_of(program) + option;
    const std::scoped_lock lock(mutex);
    if (!answers.contains(question)) {
        const Result<std::string> answer = attempt([&] {
            ChildProcess process({program, option}, limits);
            process.close_input();
            std::string start = process.take(answer_bytes);
            return process.wait().succeeded() ? start : "";
        });
        throw_if_stopped();
        answers.emplace(question, answer.value_or(""));
    }
    return answers.at(question);
}

std::string with_version(std::string_view name, std::string_view answer) {
    const auto fits = [](char c) { return is_digit(c) || is_ascii_letter(c) || c == '.' || c == '+'; };
    const std::string words = one_line(answer);
    for (const std::string_view word : split(words, ' ')) {
        if (word.contains('.') && is_digit(word.front()) && std::ranges::all_of(word, fits)) {
            return fmt::format("{}/{}", name, word);
        }
    }
    return std::string(name);
}

std::string last_words(std::string_view errors, const TemporaryFolder& folder) {
    constexpr std::size_t longest = 240;
    const std::string text = replace_all(decode_text(errors), folder.path().string() + "/", "");
    const std::string_view lines = trim(text);
    const std::string line = one_line(utf8_prefix(lines.substr(lines.rfind('\n') + 1), longest));
    return line.empty() ? "" : fmt::format(", saying \"{}\"", line);
}

}  // namespace recount
