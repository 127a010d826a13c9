#include "convert/pictures.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"

namespace recount {

bool has_picture_name(std::string_view path) {
    return std::ranges::contains(picture_types, file_extension(path));
}

bool starts_as_picture(std::string_view head) {
    return head.starts_with("\xFF\xD8\xFF") || head.starts_with("\x89PNG") || head.starts_with("GIF8") ||
           (head.starts_with("RIFF") && head.substr(0, 12).ends_with("WEBP"));
}

Result<std::string> find_picture_worker() {
    std::string program = program_folder() / "recount-picture";
    if (!find_program(program)) {
        return std::unexpected(Error{.code = ErrorCode::unavailable,
                                     .problem = fmt::format("The picture reader {} is missing.", program),
                                     .next_step = "Keep it in the same folder as recount."});
    }
    return program;
}

Result<std::string> prepare_picture(std::string_view file, int longest, ProcessLimits limits) {
    return attempt([&] {
        const std::size_t most_bytes = limits.memory_bytes;
        ChildProcess worker({require(find_picture_worker()), std::to_string(longest)}, std::move(limits));
        worker.send(file);
        worker.close_input();
        std::string prepared = worker.read_all(most_bytes);
        if (const Exit exit = worker.wait(); exit.signal != 0) {
            // The system may have killed it for want of memory, so the picture is not given up.
            fail(ErrorCode::limit, fmt::format("The picture reader {}.", exit.describe()));
        } else if (!exit.succeeded()) {
            fail(ErrorCode::bad_input, "The picture is damaged, or in a format that cannot be read.");
        }
        return prepared;
    });
}

}  // namespace recount
