#include "convert/providers/outdated.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "convert/converter.hpp"
#include "convert/providers/provider.hpp"

namespace recount {
namespace {

std::string_view name_in(std::string_view id) {
    return id.substr(0, id.find('/'));
}

/// In today's version. Null for a provider or a family.
const Converter* native_named_in(std::string_view id) {
    const auto converters = all_converters();
    const auto found = std::ranges::find(converters, name_in(id), &Converter::name);
    return found == converters.end() ? nullptr : &*found;
}

/// The one that has seen the file's bytes, else the one that its extension names. Null if there is none.
const Converter* native_for(std::string_view extension, const Provenance& made) {
    const std::string seen = made.converter + " " + made.passed_over;
    for (const std::string_view id : split(seen, ' ')) {
        if (const Converter* converter = native_named_in(id)) {
            return converter;
        }
    }
    const Probe probe{.extension = std::string(extension)};
    const auto converters = all_converters();
    const auto found = std::ranges::find_if(
        converters, [&](const Converter& converter) { return converter.recognise(probe) >= Match::by_name; });
    return found == converters.end() ? nullptr : &*found;
}

/// A program that does not tell its version today may be any.
bool is_same(std::string_view recorded, std::string_view today) {
    return recorded == today || name_in(recorded) == today;
}

}  // namespace

bool is_file_converter(std::string_view id) {
    return native_named_in(id) != nullptr || find_provider(name_in(id)) != nullptr;
}

std::optional<std::string> newer_converter(std::string_view extension, const Provenance& made,
                                           const ProviderSettings& settings) {
    static const std::vector<std::string> native_alone{std::string(native_provider)};
    const auto order = settings.orders.find(provider_type(extension));
    for (const std::string& name : order == settings.orders.end() ? native_alone : order->second) {
        std::string today;
        if (const Provider* provider = find_provider(name)) {
            // What a provider made is not given up because it is missing from this shell's PATH.
            today = identify(*provider, settings).value_or(name_in(made.converter) == name ? name : "");
        } else if (const Converter* native = native_for(extension, made)) {
            // Nor is it given up for OCR or transcription, which may have no tools, unless an order asks.
            const bool is_unasked = native->find_tools != nullptr && order == settings.orders.end() &&
                                    native_named_in(made.converter) == nullptr;
            today = is_unasked ? "" : native->id();
        }
        if (today.empty()) {
            continue;
        }
        if (is_same(made.converter, today)) {
            break;
        }
        const auto gave_way = [&](std::string_view id) { return is_same(id, today); };
        if (std::ranges::none_of(split(made.passed_over, ' '), gave_way)) {
            return today;
        }
    }
    return std::nullopt;
}

}  // namespace recount
