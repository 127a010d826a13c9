#include "base/hash.hpp"

#include <algorithm>
#include <cstdint>

#include <openssl/evp.h>

namespace recount {

Digest Digest::from_bytes(std::string_view bytes) {
    Digest digest;
    std::ranges::copy(bytes.substr(0, digest.data.size()), digest.data.begin());
    return digest;
}

std::string Digest::hex() const {
    constexpr std::string_view digits = "0123456789abcdef";
    std::string text;
    for (const char byte : data) {
        text += digits[static_cast<unsigned char>(byte) >> 4U];
        text += digits[static_cast<unsigned char>(byte) & 15U];
    }
    return text;
}

std::string Digest::abbreviated(std::size_t length) const {
    constexpr std::string_view digits = "0123456789abcdefghjkmnpqrstvwxyz";
    std::string text;
    std::uint32_t buffer = 0;
    unsigned bits = 0;
    for (const char byte : data) {
        buffer = (buffer << 8U) | static_cast<unsigned char>(byte);
        for (bits += 8; bits >= 5 && text.size() < length; bits -= 5) {
            text += digits[(buffer >> (bits - 5)) & 31U];
        }
    }
    return text;
}

Hasher::Hasher() : context_(EVP_MD_CTX_new(), EVP_MD_CTX_free) {
    // Looking the algorithm up takes a lock, and costs more than hashing a short note.
    static const EVP_MD* const algorithm = EVP_MD_fetch(nullptr, "SHA256", nullptr);
    EVP_DigestInit_ex(context_.get(), algorithm, nullptr);
}

void Hasher::add(std::string_view bytes) {
    EVP_DigestUpdate(context_.get(), bytes.data(), bytes.size());
}

void Hasher::add_field(std::string_view bytes) {
    add(std::to_string(bytes.size()) + ":");
    add(bytes);
}

Digest Hasher::finish() {
    Digest digest;
    EVP_DigestFinal_ex(context_.get(), reinterpret_cast<unsigned char*>(digest.data.data()), nullptr);
    return digest;
}

Digest sha256(std::string_view bytes) {
    Hasher hasher;
    hasher.add(bytes);
    return hasher.finish();
}

Digest hash_fields(std::initializer_list<std::string_view> fields) {
    Hasher hasher;
    for (const std::string_view field : fields) {
        hasher.add_field(field);
    }
    return hasher.finish();
}

}  // namespace recount
