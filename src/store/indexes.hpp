#pragma once

#include <array>
#include <cmath>
#include <expected>
#include <functional>
#include <memory>

#include "store/keyword_index.hpp"
#include "store/vector_scan.hpp"
#include "store/vector_search.hpp"

// The two indexes as each back end has them. For this layer alone.

namespace recount {

/// What one keyword index is of. The numbers are stored, and the first two are those of `Corpus`.
enum class Shelf : std::uint8_t { passages = 0, claims = 1, names = 2 };

/// A text's length on a logarithmic scale. It is kept with each posting, so scoring reads nothing else.
struct LengthCode {
    static constexpr std::int64_t count = 64;
    static constexpr double per_doubling = 6;

    [[nodiscard]] static std::int64_t of(const IndexTerms& terms) {
        const double length = std::max(1.0, static_cast<double>(terms.length));
        return std::min<std::int64_t>(std::lround(per_doubling * std::log2(length)), count - 1);
    }

    /// For each code, the length over the mean.
    [[nodiscard]] static std::array<float, count> relative_lengths(std::int64_t texts, std::int64_t terms) {
        const double mean = static_cast<double>(terms) / static_cast<double>(texts);
        std::array<float, count> lengths{};
        for (double code = 0; float& length : lengths) {
            length = static_cast<float>(std::exp2(code++ / per_doubling) / mean);
        }
        return lengths;
    }
};

class KeywordIndex {
public:
    virtual ~KeywordIndex() = default;

    /// `key` is a chunk's, or for a name a document's.
    virtual void add(sql::Database& db, Shelf shelf, std::int64_t key, const IndexTerms& terms) const = 0;
    /// It must be told exactly the terms that it was given.
    virtual void remove(sql::Database& db, Shelf shelf, std::int64_t key, const IndexTerms& terms) const = 0;
    virtual void clear(sql::Database& db, Shelf shelf) const = 0;
    [[nodiscard]] virtual Postings find(sql::Database& db, Shelf shelf, std::span<const std::string> phrase,
                                        bool is_prefix) const = 0;
    /// How many chunks it holds, or what is wrong with it.
    [[nodiscard]] virtual std::expected<std::int64_t, std::string> check(sql::Database& db,
                                                                         Shelf shelf) const = 0;
};

/// The vectors of one generation as one probe sees them. Each comes with its cosine.
class VectorNeighbours {
public:
    virtual ~VectorNeighbours() = default;

    /// Some of the least similar.
    [[nodiscard]] virtual std::vector<ScoredChunk> farthest() const = 0;
    /// In any order, and at least `count` of them if as many are admitted.
    [[nodiscard]] virtual std::vector<ScoredChunk> nearest(
        std::size_t count, const std::function<bool(ChunkId)>& admits) const = 0;
};

class VectorIndex {
public:
    virtual ~VectorIndex() = default;

    /// Makes room for a generation, and has `fill` add its first vectors. Many are indexed faster so.
    virtual void create(sql::Database& db, GenerationId generation, std::size_t dimensions,
                        const std::function<void()>& fill) const = 0;
    /// Keeps the removal of vectors and chunks away until this transaction ends.
    virtual void begin_adding(sql::Database& db) const = 0;
    /// These three also change the table `vectors`.
    virtual void add(sql::Database& db, GenerationId generation, std::span<const ChunkId> chunks,
                     std::span<const std::vector<float>> vectors) const = 0;
    virtual void remove(sql::Database& db, std::span<const ChunkId> chunks) const = 0;
    virtual void drop(sql::Database& db, GenerationId generation) const = 0;

    /// It may stop counting at `enough`.
    [[nodiscard]] virtual std::int64_t count(sql::Database& db, GenerationId generation,
                                             std::int64_t enough) const = 0;
    /// `probe` is that of `vector`, and must outlive the result.
    [[nodiscard]] virtual std::unique_ptr<VectorNeighbours> around(Store& store, GenerationId generation,
                                                                   std::span<const float> vector,
                                                                   const VectorProbe& probe) const = 0;
    /// How many vectors do not agree with the index.
    [[nodiscard]] virtual std::int64_t count_faults(sql::Database& db) const = 0;
};

}  // namespace recount
