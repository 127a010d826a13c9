#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "base/hash.hpp"
#include "base/stream.hpp"
#include "domain/ids.hpp"
#include "store/files.hpp"
#include "store/store.hpp"

namespace recount {

[[nodiscard]] std::string compress(std::string_view bytes);
[[nodiscard]] std::string decompress(std::string_view frame);

/// Bytes that are ready to be named in a commit.
struct PackedObject {
    Digest hash;
    std::size_t size = 0;
    std::string frame;  ///< Empty where it is a file under objects/.
};

/// A version's bytes. They are kept in pieces of a fixed size, so an append stores only the last again.
struct Original {
    static constexpr std::size_t piece_bytes = std::size_t{4} << 20U;

    Digest hash;
    std::uint64_t size = 0;
    std::vector<PackedObject> pieces;
};

/// Among the store's files.
[[nodiscard]] std::string object_file_name(const Digest& hash);

/// The half of the object store that needs no connection. Usable from several threads.
class ObjectFolder {
public:
    explicit ObjectFolder(const Store& store) : files_(files_of(store.address())) {}

    /// A large object is a durable file when this returns: a crash before the commit leaves a spare file,
    /// where the other order would cite bytes that were never saved.
    [[nodiscard]] PackedObject pack(std::string_view bytes, const Digest& hash) const;
    [[nodiscard]] Original pack(std::string_view bytes) const;
    [[nodiscard]] Original pack(Stream& bytes) const;
    [[nodiscard]] std::string unpack(const PackedObject& object) const;

private:
    std::shared_ptr<const StoreFiles> files_;
};

/// Reads an original that the caller keeps alive, a piece at a time.
class OriginalStream final : public Stream {
public:
    OriginalStream(const ObjectFolder& folder, const Original& original)
        : folder_(folder), original_(original) {}

private:
    std::string_view fetch() override;

    const ObjectFolder& folder_;
    const Original& original_;
    std::size_t next_piece_ = 0;
    std::string piece_;
    std::string_view unread_;
};

ObjectId put_object(Store& store, const PackedObject& object);
[[nodiscard]] std::string load_object(Store& store, ObjectId object);

/// Stores the pieces, and returns the list of them for a `pieces` column.
[[nodiscard]] std::string put_original(Store& store, const Original& original);
[[nodiscard]] Original load_original(Store& store, const Digest& hash, std::string_view pieces);

}  // namespace recount
