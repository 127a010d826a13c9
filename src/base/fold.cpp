#include "base/fold.hpp"

#include <algorithm>
#include <array>
#include <unordered_map>
#include <utility>

#include <unicode/bytestream.h>
#include <unicode/normalizer2.h>
#include <unicode/uchar.h>

#include "base/error.hpp"
#include "base/text.hpp"

namespace recount {
namespace {

/// Longer runs of marks are decoration, and would make normalising slow.
constexpr std::size_t max_cluster_bytes = 64;
constexpr std::size_t max_cached_clusters = 50'000;

// clang-format off
/// What Unicode does not decompose, but people type in plain letters.
constexpr auto plain_spellings = std::to_array<std::pair<char32_t, std::string_view>>({
    {U'æ', "ae"}, {U'œ', "oe"}, {U'ø', "o"}, {U'ł', "l"}, {U'đ', "d"}, {U'ð', "d"}, {U'þ', "th"}, {U'ħ', "h"},
    {U'ı', "i"}, {U'’', "'"}, {U'ʼ', "'"}, {U'‐', "-"}});
// clang-format on

const icu::Normalizer2& normaliser(const icu::Normalizer2* (*instance)(UErrorCode&)) {
    UErrorCode status = U_ZERO_ERROR;
    const icu::Normalizer2* found = instance(status);
    if (found == nullptr) {
        fail(ErrorCode::unavailable, "ICU's normalisation data is missing.", "Install Recount again.");
    }
    return *found;
}

std::string normalise(const icu::Normalizer2& form, std::string_view text) {
    std::string result;
    icu::StringByteSink<std::string> sink(&result);
    UErrorCode status = U_ZERO_ERROR;
    form.normalizeUTF8(0, text, sink, nullptr, status);
    return result;
}

/// Marks that writers may leave out: accents, and the vowels of Hebrew and Arabic. Other scripts' marks stay.
bool is_optional_mark(char32_t c) {
    constexpr char32_t arabic_stretch = 0x0640;
    return c == arabic_stretch || (c < 0x0700 && u_charType(static_cast<UChar32>(c)) == U_NON_SPACING_MARK);
}

void append_folded(std::string& folded, char32_t c) {
    const auto code = static_cast<UChar32>(c);
    const auto* plain = std::ranges::find(plain_spellings, c, [](const auto& entry) { return entry.first; });
    if (plain != plain_spellings.end()) {
        folded += plain->second;
    } else if (c >= 0x2190 && u_hasBinaryProperty(code, UCHAR_EXTENDED_PICTOGRAPHIC) != 0) {
        folded += ' ';
        append_code_point(folded, c);
        folded += ' ';
    } else if (c >= 0x80 && (U_GET_GC_MASK(code) & (U_GC_L_MASK | U_GC_N_MASK | U_GC_M_MASK)) == 0) {
        folded += ' ';
    } else if (!is_optional_mark(c)) {
        append_code_point(folded, c);
    }
}

/// A cluster is a character and the marks that may combine with it.
std::string fold_cluster(std::string_view cluster) {
    std::size_t at = 0;
    const char32_t first = next_code_point(cluster, at);
    if (first == U'\u200B' || first == U'™' || first == U'\uFFFD') {
        return " ";  // NFKC would join the first two to the word before.
    }
    const std::string decomposed =
        normalise(normaliser(icu::Normalizer2::getNFDInstance),
                  normalise(normaliser(icu::Normalizer2::getNFKCCasefoldInstance), cluster));
    std::string folded;
    for (at = 0; at < decomposed.size();) {
        append_folded(folded, next_code_point(decomposed, at));
    }
    if (u_isUUppercase(static_cast<UChar32>(first)) != 0 && !folded.empty() && is_ascii_letter(folded[0])) {
        folded[0] = static_cast<char>(folded[0] - 'a' + 'A');
    }
    return normalise(normaliser(icu::Normalizer2::getNFCInstance), folded);
}

const std::string& cached_fold(std::string_view cluster) {
    thread_local std::unordered_map<std::string, std::string> cache;
    if (cache.size() > max_cached_clusters) {
        cache.clear();
    }
    const auto [entry, is_new] = cache.try_emplace(std::string(cluster));
    if (is_new) {
        entry->second = fold_cluster(cluster);
    }
    return entry->second;
}

std::size_t cluster_end(std::string_view text, std::size_t start) {
    static const icu::Normalizer2& form = normaliser(icu::Normalizer2::getNFKCInstance);
    std::size_t end = start;
    (void)next_code_point(text, end);
    for (std::size_t next = end; end < text.size() && end - start < max_cluster_bytes; end = next) {
        if (form.hasBoundaryBefore(static_cast<UChar32>(next_code_point(text, next))) != 0) {
            break;
        }
    }
    return end;
}

}  // namespace

std::string fold_text(std::string_view text, std::vector<std::size_t>* origins) {
    std::string folded;
    folded.reserve(text.size());
    for (std::size_t at = 0; at < text.size();) {
        std::size_t end = at;
        while (end < text.size() && static_cast<unsigned char>(text[end]) < 0x80) {
            ++end;
        }
        folded += text.substr(at, end - at);
        for (; origins != nullptr && at < end; ++at) {
            origins->push_back(at);
        }
        at = end < text.size() ? cluster_end(text, end) : end;
        if (at > end) {
            folded += cached_fold(text.substr(end, at - end));
        }
        if (origins != nullptr) {
            origins->resize(folded.size(), end);
        }
    }
    if (origins != nullptr) {
        origins->push_back(text.size());
    }
    return folded;
}

std::string_view unicode_version() {
    return U_UNICODE_VERSION;
}

}  // namespace recount
