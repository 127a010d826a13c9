// conda-forge builds whisper.cpp for processors without AVX, and it then spends nearly all its time in two
// loops over 16-bit floats. `make speech` compiles these AVX2 forms of them, which Recount preloads into that
// build if the processor can run them. The signatures are those of ggml 0.9.5: check them when
// tools/speech-environment.yml changes.

#include <cstddef>
#include <cstdint>

#include <immintrin.h>

namespace {

using Half = std::uint16_t;
constexpr int lanes = 8;

__m256 products(const Half* left, const Half* right, __m256 sums) {
    return _mm256_fmadd_ps(_mm256_cvtph_ps(_mm_loadu_si128(reinterpret_cast<const __m128i*>(left))),
                           _mm256_cvtph_ps(_mm_loadu_si128(reinterpret_cast<const __m128i*>(right))), sums);
}

}  // namespace

// NOLINTNEXTLINE(readability-function-size): the parameters are ggml's.
extern "C" void ggml_vec_dot_f16(int size, float* result, std::size_t /*stride*/, const Half* left,
                                 std::size_t /*stride*/, const Half* right, std::size_t /*stride*/,
                                 int /*rows*/) {
    // Four sums, so that no addition waits for the one before.
    __m256 a{};
    __m256 b{};
    __m256 c{};
    __m256 d{};
    int at = 0;
    for (; at + (4 * lanes) <= size; at += 4 * lanes) {
        a = products(left + at, right + at, a);
        b = products(left + at + lanes, right + at + lanes, b);
        c = products(left + at + (2 * lanes), right + at + (2 * lanes), c);
        d = products(left + at + (3 * lanes), right + at + (3 * lanes), d);
    }
    for (; at + lanes <= size; at += lanes) {
        a = products(left + at, right + at, a);
    }
    const __m256 eight = (a + b) + (c + d);
    const __m128 four = _mm256_castps256_ps128(eight) + _mm256_extractf128_ps(eight, 1);
    float sum = (four[0] + four[2]) + (four[1] + four[3]);
    for (; at < size; ++at) {
        sum += _cvtsh_ss(left[at]) * _cvtsh_ss(right[at]);
    }
    *result = sum;
}

extern "C" void ggml_cpu_fp32_to_fp16(const float* from, Half* to, std::int64_t size) {
    std::int64_t at = 0;
    for (; at + lanes <= size; at += lanes) {
        _mm_storeu_si128(reinterpret_cast<__m128i*>(to + at),
                         _mm256_cvtps_ph(_mm256_loadu_ps(from + at), _MM_FROUND_TO_NEAREST_INT));
    }
    for (; at < size; ++at) {
        to[at] = _cvtss_sh(from[at], _MM_FROUND_TO_NEAREST_INT);
    }
}
