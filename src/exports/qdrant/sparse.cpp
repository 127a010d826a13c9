#include "exports/qdrant/sparse.hpp"

#include <algorithm>
#include <bit>

#include <unicode/bytestream.h>
#include <unicode/casemap.h>
#include <unicode/uchar.h>

#include "base/text.hpp"
#include "base/word_lists.hpp"
#include "store/analyser/english.hpp"

namespace recount {
namespace {

constexpr double k = 1.2;
constexpr double b = 0.75;
constexpr double average_length = 256;
constexpr std::size_t longest_word = 40;

// NOLINTNEXTLINE(*-avoid-c-arrays): the file gives the size.
constexpr unsigned char stop_word_file[] = {
#embed "data/bm25_stop_words.txt"
};

/// MurmurHash3 for x86, of 32 bits, with the seed 0.
std::uint32_t murmur3(std::string_view bytes) {
    auto hash = std::uint32_t{0};
    for (std::size_t at = 0; at < bytes.size(); at += 4) {
        const std::string_view block = bytes.substr(at, 4);
        std::uint32_t word = 0;
        for (std::size_t place = 0; place < block.size(); ++place) {
            word |= std::uint32_t{static_cast<unsigned char>(block[place])} << (8 * place);
        }
        hash ^= std::rotl(word * 0xcc9e2d51U, 15) * 0x1b873593U;
        hash = block.size() == 4 ? (std::rotl(hash, 13) * 5) + 0xe6546b64U : hash;
    }
    hash ^= static_cast<std::uint32_t>(bytes.size());
    hash = (hash ^ (hash >> 16U)) * 0x85ebca6bU;
    hash = (hash ^ (hash >> 13U)) * 0xc2b2ae35U;
    return hash ^ (hash >> 16U);
}

/// The absolute value of the hash, read as signed.
std::uint32_t index_of(std::string_view stem) {
    const std::uint32_t hash = murmur3(stem);
    return std::min(hash, 0U - hash);
}

/// With a space for each character that Python's `\w` does not match.
std::string words_only(std::string_view text) {
    std::string words;
    for (std::size_t at = 0; at < text.size();) {
        const std::size_t start = at;
        const auto character = static_cast<UChar32>(next_code_point(text, at));
        const bool is_of_word =
            character == '_' || (U_GET_GC_MASK(character) & (U_GC_L_MASK | U_GC_N_MASK)) != 0;
        words += is_of_word ? text.substr(start, at - start) : " ";
    }
    return words;
}

}  // namespace

std::string lower_as_python(std::string_view text) {
    std::string lower;
    icu::StringByteSink sink(&lower);
    UErrorCode status = U_ZERO_ERROR;
    icu::CaseMap::utf8ToLower("", 0, text, sink, nullptr, status);
    return lower;
}

SparseVector bm25_vector(std::string_view text) {
    static const auto stop_words = read_word_lists(as_text(stop_word_file));
    // Twice, because the lower case of "İ" has a mark, which parts words.
    const std::string words = words_only(lower_as_python(words_only(text)));
    SparseVector vector;
    double length = 0;
    for (const std::string_view word : split(words, ' ')) {
        if (!word.empty() && word != "_" && !stop_words.contains(word) &&
            count_code_points(word) <= longest_word) {
            ++vector[index_of(snowball_stem(word))];
            ++length;
        }
    }
    const double saturation = k * (1 - b + (b * length / average_length));
    for (auto& [index, weight] : vector) {
        const double count = weight;
        weight = static_cast<float>(count * (k + 1) / (count + saturation));
    }
    return vector;
}

}  // namespace recount
