#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace recount {

/// A bit for each dimension: whether it is positive.
[[nodiscard]] std::string binary_code(std::span<const float> vector);

/// A signed byte for each dimension. Only the direction is kept.
[[nodiscard]] std::string quantise(std::span<const float> vector);

/// The vector of unit length that a quantised one stands for.
[[nodiscard]] std::vector<float> direction_of(std::string_view quantised);

/// Compares one vector of unit length with many, using the widest instructions that this processor has.
class VectorProbe {
public:
    explicit VectorProbe(std::span<const float> vector);

    /// Appends a distance for each of the binary codes that lie end to end in `codes`. It counts the bits
    /// that differ, each 0 to 3 times by the size of the probe there, which finds more than plain Hamming
    /// distance.
    void add_distances(std::string_view codes, std::vector<std::uint32_t>& distances) const;

    /// With a quantised vector of the same size.
    [[nodiscard]] float cosine(std::string_view quantised) const;

private:
    std::vector<std::int16_t> values_;
    std::size_t code_size_;
    // A bit for each dimension, and then zeros.
    std::string signs_;
    std::string once_;
    std::string twice_;
};

}  // namespace recount
