#include "inference/chat/backend.hpp"

#include <algorithm>

#include <re2/re2.h>

#include "inference/http.hpp"

namespace recount {

bool Backend::is_remote() const {
    static const RE2 loopback(R"((?i)https?://(?:localhost|127(?:\.\d+){3}|\[::1\])(?::\d+)?)");
    return !base_url.empty() && !RE2::FullMatch(url_origin(base_url), loopback);
}

std::vector<Backend> ChatSettings::pool() const {
    if (!extraction_backends.empty() || primary.model.empty()) {
        return extraction_backends;
    }
    return {primary};
}

bool ChatSettings::supports_vision() const {
    return std::ranges::any_of(pool(), &Backend::supports_vision);
}

}  // namespace recount
