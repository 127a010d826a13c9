#include "inference/embedder.hpp"

#include <cmath>

#include <fmt/format.h>

#include "inference/providers.hpp"

namespace recount {

bool normalize(Vector& vector) {
    double squares = 0;
    for (const double value : vector) {
        squares += value * value;
    }
    if (!std::isnormal(squares)) {
        return false;
    }
    const double length = std::sqrt(squares);
    for (float& value : vector) {
        value = static_cast<float>(value / length);
    }
    return true;
}

Result<std::unique_ptr<Embedder>> open_embedder(const EmbeddingSettings& settings, Download download,
                                                const DownloadProgress& progress) {
    return attempt([&] {
        if (settings.provider == "local") {
            return open_local_embedder(settings, download, progress);
        }
        if (settings.provider == "openai_compatible") {
            return open_remote_embedder(settings);
        }
        fail(ErrorCode::usage, fmt::format("There is no embedding provider \"{}\".", settings.provider),
             "Set embedding.provider to local, openai_compatible or none.");
    });
}

}  // namespace recount
