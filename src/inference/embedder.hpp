#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.hpp"

namespace recount {

/// Of unit length.
using Vector = std::vector<float>;

/// The settings under `embedding`, for a provider other than `none`.
struct EmbeddingSettings {
    std::string provider = "local";  ///< "local" or "openai_compatible".
    std::string
        model;  ///< A hub name or a folder for "local", where empty is the default; else the server's name.
    std::string base_url;
    std::string api_key_env;
    std::string query_prefix;    ///< Some models want "query: " before a query.
    std::string passage_prefix;  ///< And "passage: " before a text.
};

/// Turns texts into vectors. Usable from several threads; each call runs on its caller's core alone.
class Embedder {
public:
    virtual ~Embedder() = default;

    /// Names everything that decides the vectors. Vectors of different generations are never compared.
    [[nodiscard]] virtual std::string generation() const = 0;

    /// One vector for each text, in order. The error's code is `temporary` where trying again may help, and
    /// `unavailable` where the user must act first, as with a bad key.
    [[nodiscard]] virtual Result<std::vector<Vector>> embed_passages(
        std::span<const std::string> texts) const = 0;
    [[nodiscard]] virtual Result<Vector> embed_query(std::string_view query) const = 0;
};

/// Told the file, the bytes so far and the bytes in all (0 if unknown) while a model downloads.
using DownloadProgress = std::function<void(std::string_view, std::uint64_t, std::uint64_t)>;

enum class Download : std::uint8_t { never, if_missing };

/// `ErrorCode::unavailable`, with the next step, where the model is not here and cannot be fetched;
/// `ErrorCode::usage` for wrong settings. A model that is already here is opened without the network.
[[nodiscard]] Result<std::unique_ptr<Embedder>> open_embedder(const EmbeddingSettings& settings,
                                                              Download download,
                                                              const DownloadProgress& progress = {});

}  // namespace recount
