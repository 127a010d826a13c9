#pragma once

#include <array>
#include <compare>
#include <initializer_list>
#include <memory>
#include <string>
#include <string_view>

struct evp_md_ctx_st;

namespace recount {

/// A SHA-256 value.
struct Digest {
    std::array<char, 32> data{};

    [[nodiscard]] static Digest from_bytes(std::string_view bytes);
    [[nodiscard]] std::string_view bytes() const { return {data.data(), data.size()}; }
    [[nodiscard]] std::string hex() const;
    /// The first `length` of 51 base-32 characters, for IDs that people copy.
    [[nodiscard]] std::string abbreviated(std::size_t length) const;

    auto operator<=>(const Digest&) const = default;
};

class Hasher {
public:
    Hasher();
    void add(std::string_view bytes);
    /// Adds the length too, so that ("ab", "c") and ("a", "bc") differ.
    void add_field(std::string_view bytes);
    [[nodiscard]] Digest finish();

private:
    std::unique_ptr<evp_md_ctx_st, void (*)(evp_md_ctx_st*)> context_;
};

[[nodiscard]] Digest sha256(std::string_view bytes);
[[nodiscard]] Digest hash_fields(std::initializer_list<std::string_view> fields);

}  // namespace recount
