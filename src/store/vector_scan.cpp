#include "store/vector_scan.hpp"

#include <algorithm>
#include <cmath>

// Highway compiles this file once for each instruction set. These few cover every processor well.
#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_SSE4 | HWY_AVX3_ZEN4 | HWY_AVX3_SPR | HWY_AVX10_2)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "store/vector_scan.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace recount::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

const std::uint8_t* bytes_of(std::string_view text) {
    return reinterpret_cast<const std::uint8_t*>(text.data());
}

/// A load may run on into the next code, whose bits the weights' zeros then leave out.
void weigh_differences(std::string_view codes, std::size_t code_size, std::string_view signs,
                       std::string_view once, std::string_view twice, std::uint32_t* distances) {
    const hn::CappedTag<std::uint8_t, 64> bytes;
    const hn::Repartition<std::uint64_t, decltype(bytes)> sums;
    for (std::size_t start = 0; start < codes.size(); start += code_size) {
        auto total = hn::Zero(sums);
        for (std::size_t at = 0; at < code_size; at += hn::Lanes(bytes)) {
            const std::uint8_t* next = bytes_of(codes) + start + at;
            const std::size_t left = codes.size() - start - at;
            const auto code =
                left >= hn::Lanes(bytes) ? hn::LoadU(bytes, next) : hn::LoadN(bytes, next, left);
            const auto differing = hn::Xor(code, hn::LoadU(bytes, bytes_of(signs) + at));
            const auto ones = hn::PopulationCount(hn::And(differing, hn::LoadU(bytes, bytes_of(once) + at)));
            const auto twos = hn::PopulationCount(hn::And(differing, hn::LoadU(bytes, bytes_of(twice) + at)));
            total = hn::Add(total, hn::SumsOf8(hn::Add(ones, hn::Add(twos, twos))));
        }
        *distances++ = static_cast<std::uint32_t>(hn::ReduceSum(sums, total));
    }
}

/// In whole numbers, so that every processor gives the same result. Without `left`, of `right` with itself.
std::int64_t dot_product(const std::int16_t* left, std::string_view right) {
    const hn::ScalableTag<std::int16_t> shorts;
    const hn::Rebind<std::int8_t, decltype(shorts)> bytes;
    const hn::RepartitionToWide<decltype(shorts)> sums;
    const auto* values = reinterpret_cast<const std::int8_t*>(right.data());
    auto total = hn::Zero(sums);
    for (std::size_t at = 0; at < right.size(); at += hn::Lanes(shorts)) {
        const auto widened = hn::PromoteTo(shorts, hn::LoadN(bytes, values + at, right.size() - at));
        const auto factors = left == nullptr ? widened : hn::LoadN(shorts, left + at, right.size() - at);
        total = hn::Add(total, hn::WidenMulPairwiseAdd(sums, factors, widened));
    }
    return hn::ReduceSum(sums, total);
}

}  // namespace
}  // namespace recount::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace recount {
namespace {

HWY_EXPORT(weigh_differences);
HWY_EXPORT(dot_product);

constexpr std::size_t widest_load = 64;
constexpr float largest_byte = 127;

/// The length of a probe in whole numbers. Any sum of products with bytes then fits 32 bits.
constexpr float probe_length = 32'000;

std::string pack_bits(std::span<const float> vector, auto is_set) {
    std::string bits((vector.size() + 7) / 8, '\0');
    for (std::size_t at = 0; at < vector.size(); ++at) {
        if (is_set(vector[at])) {
            bits[at / 8] = static_cast<char>(static_cast<unsigned char>(bits[at / 8]) | (1U << (at % 8)));
        }
    }
    return bits;
}

}  // namespace

std::string binary_code(std::span<const float> vector) {
    return pack_bits(vector, [](float value) { return value > 0; });
}

std::string quantise(std::span<const float> vector) {
    float largest = 0;
    for (const float value : vector) {
        largest = std::max(largest, std::abs(value));
    }
    std::string bytes;
    for (const float value : vector) {
        bytes += static_cast<char>(largest > 0 ? std::lround(value / largest * largest_byte) : 0);
    }
    return bytes;
}

std::vector<float> direction_of(std::string_view quantised) {
    const auto squares = static_cast<float>(HWY_DYNAMIC_DISPATCH(dot_product)(nullptr, quantised));
    const float length = std::max(1.0F, std::sqrt(squares));
    std::vector<float> vector;
    for (const char byte : quantised) {
        vector.push_back(static_cast<float>(static_cast<std::int8_t>(byte)) / length);
    }
    return vector;
}

VectorProbe::VectorProbe(std::span<const float> vector) : code_size_((vector.size() + 7) / 8) {
    for (const float value : vector) {
        values_.push_back(
            static_cast<std::int16_t>(std::lround(std::clamp(value, -1.0F, 1.0F) * probe_length)));
    }
    // A typical value, one over the root of the size, weighs one and a half.
    const float scale = 1.5F * std::sqrt(static_cast<float>(vector.size()));
    const auto weight = [&](float value) { return std::min(3L, std::lround(std::abs(value) * scale)); };
    const std::string padding(widest_load, '\0');
    signs_ = binary_code(vector) + padding;
    once_ = pack_bits(vector, [&](float value) { return weight(value) % 2 == 1; }) + padding;
    twice_ = pack_bits(vector, [&](float value) { return weight(value) >= 2; }) + padding;
}

void VectorProbe::add_distances(std::string_view codes, std::vector<std::uint32_t>& distances) const {
    const std::size_t before = distances.size();
    const std::size_t count = codes.size() / code_size_;
    distances.resize(before + count);
    HWY_DYNAMIC_DISPATCH(weigh_differences)(codes.substr(0, count * code_size_), code_size_, signs_, once_,
                                            twice_, distances.data() + before);
}

float VectorProbe::cosine(std::string_view quantised) const {
    quantised = quantised.substr(0, values_.size());
    const auto product = static_cast<float>(HWY_DYNAMIC_DISPATCH(dot_product)(values_.data(), quantised));
    const auto squares = static_cast<float>(HWY_DYNAMIC_DISPATCH(dot_product)(nullptr, quantised));
    return squares > 0 ? product / probe_length / std::sqrt(squares) : 0;
}

}  // namespace recount
#endif
