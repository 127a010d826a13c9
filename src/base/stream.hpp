#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace recount {

/// Bytes that are read once, front to back. Every read may throw a Failure. For one thread at a time.
class Stream {
public:
    Stream() = default;
    Stream(const Stream&) = delete;
    Stream& operator=(const Stream&) = delete;
    virtual ~Stream() = default;

    /// The next bytes, however many are at hand; empty at the end. Valid until the next call.
    [[nodiscard]] std::string_view read();
    /// The next `size` bytes without consuming them; fewer only at the end. Valid until the next call.
    [[nodiscard]] std::string_view peek(std::size_t size);
    /// Consumes and returns the next `size` bytes; fewer only at the end.
    [[nodiscard]] std::string take(std::size_t size);
    /// All that is left. Fails with `ErrorCode::limit` if that is more than `max_bytes`.
    [[nodiscard]] std::string read_all(std::size_t max_bytes);
    /// The next line with its "\n", if it has one; empty at the end. Valid until the next call.
    /// A longer line than `max_bytes` comes in pieces of that size.
    [[nodiscard]] std::string_view read_line(std::size_t max_bytes);

protected:
    /// The source's next bytes, valid until the next call; empty at the end.
    [[nodiscard]] virtual std::string_view fetch() = 0;

private:
    bool fetch_more();
    std::string_view consume(std::size_t size);

    std::string_view unread_;  ///< Lies in `joined_`, or in what `fetch` returned last.
    std::string joined_;
    bool in_joined_ = false;
    bool ended_ = false;
};

/// Reads bytes that the caller keeps alive.
class MemoryStream final : public Stream {
public:
    explicit MemoryStream(std::string_view bytes) : bytes_(bytes) {}

private:
    std::string_view fetch() override;
    std::string_view bytes_;
};

}  // namespace recount
