#include <array>

#include <fmt/format.h>

#include "base/text.hpp"
#include "convert/converter.hpp"
#include "convert/html/html.hpp"

namespace recount {

std::span<const Converter> all_converters() {
    static const std::array converters{
        html_converter,
    };
    return converters;
}

std::string Converter::id() const {
    return fmt::format("{}/{}", name, version);
}

Result<const Converter*> choose_converter(std::string_view name, Stream& bytes) {
    const Probe probe{.name = name, .extension = file_extension(name), .head = bytes.peek(Probe::head_bytes)};
    const Converter* chosen = nullptr;
    Match best = Match::none;
    for (const Converter& converter : all_converters()) {
        if (const Match match = converter.recognise(probe); match > best) {
            best = match;
            chosen = &converter;
        }
    }
    if (chosen != nullptr) {
        return chosen;
    }
    const std::string kind = probe.extension.empty() ? "this kind of file" : "." + probe.extension + " files";
    return std::unexpected(Error{.code = ErrorCode::unavailable,
                                 .problem = fmt::format("There is no converter for {} yet.", kind)});
}

}  // namespace recount
