#pragma once

#include <string_view>

#include "convert/converter.hpp"
#include "convert/providers/settings.hpp"
#include "domain/provenance.hpp"

namespace recount {

/// The converters that are tried on one file, in the order that is set for its type.
class Route {
public:
    /// It only peeks at `bytes`. `ErrorCode::unavailable` where none of them is there. `settings` must
    /// outlive the route.
    [[nodiscard]] static Result<Route> choose(std::string_view name, Stream& bytes,
                                              const ProviderSettings& settings);

    /// The built-in converter of the file's format, whether or not it is in the order; null if there is none.
    [[nodiscard]] const Converter* native() const { return native_; }
    [[nodiscard]] bool has_providers() const { return !type_.empty(); }

    /// Writes what the first one to give text makes of the file, with a warning for each that gave way.
    /// Throws a Failure if all fail.
    Provenance convert(const Input& input, Draft& draft) const;

private:
    Route(const Converter* native, std::string_view type, const ProviderSettings& settings)
        : native_(native), type_(type), settings_(&settings) {}

    const Converter* native_;
    std::string_view type_;  ///< A key of the orders; empty for the native converter alone.
    const ProviderSettings* settings_;
};

}  // namespace recount
