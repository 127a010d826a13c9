#include "store/objects.hpp"

#include <memory>

#include <fmt/format.h>
#include <zstd.h>

#include "base/files.hpp"
#include "base/stop.hpp"

namespace recount {
namespace {

constexpr std::size_t largest_row = std::size_t{256} * 1024;
constexpr std::uint64_t largest_object = std::uint64_t{2} << 30U;
constexpr std::size_t hash_bytes = sizeof(Digest::data);

[[noreturn]] void fail_as_damaged(std::string_view what) {
    fail(ErrorCode::store, fmt::format("The store is damaged: {}.", what),
         "Run `recount check` to see how far.");
}

PackedObject read_packed(Store& store, std::string_view condition, sql::Value key) {
    auto rows =
        store.db().query(fmt::format("SELECT hash, size, data FROM objects WHERE {}", condition), {key});
    const auto row = rows.next();
    if (!row) {
        fail_as_damaged("an object is missing");
    }
    return {.hash = row->digest(0), .size = row->size(1), .frame = row->text(2)};
}

}  // namespace

std::string compress(std::string_view bytes) {
    thread_local const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(),
                                                                                    ZSTD_freeCCtx);
    // On a few hundred bytes, building Huffman tables takes most of the time and saves little.
    const int level = bytes.size() < 512 ? -1 : 1;
    std::string frame;
    frame.resize_and_overwrite(ZSTD_compressBound(bytes.size()), [&](char* buffer, std::size_t capacity) {
        const std::size_t size =
            ZSTD_compressCCtx(context.get(), buffer, capacity, bytes.data(), bytes.size(), level);
        return ZSTD_isError(size) != 0 ? 0 : size;
    });
    if (frame.empty()) {
        throw std::bad_alloc();  // With room for the worst case, nothing else can go wrong.
    }
    frame.shrink_to_fit();
    return frame;
}

std::string decompress(std::string_view frame) {
    thread_local const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(ZSTD_createDCtx(),
                                                                                    ZSTD_freeDCtx);
    const std::uint64_t size = ZSTD_getFrameContentSize(frame.data(), frame.size());
    std::string bytes(size <= largest_object ? size : 0, '\0');
    const std::size_t written =
        ZSTD_decompressDCtx(context.get(), bytes.data(), bytes.size(), frame.data(), frame.size());
    if (size > largest_object || written != size) {
        fail_as_damaged("an object cannot be unpacked");
    }
    return bytes;
}

std::string object_file_name(const Digest& hash) {
    const std::string name = hash.hex();
    return fmt::format("objects/{}/{}.zst", name.substr(0, 2), name);
}

PackedObject ObjectFolder::pack(std::string_view bytes, const Digest& hash) const {
    PackedObject object{.hash = hash, .size = bytes.size()};
    if (bytes.size() >= largest_row / 2 && files_->has(object_file_name(hash))) {
        return object;
    }
    std::string frame = compress(bytes);
    if (frame.size() < largest_row) {
        object.frame = std::move(frame);
        return object;
    }
    const auto saved = attempt([&] { files_->replace(object_file_name(hash), frame, Durability::synced); });
    if (!saved) {  // The fault is the store's and not the material's, so it ends the run.
        fail(ErrorCode::store, saved.error().problem, saved.error().next_step);
    }
    return object;
}

Original ObjectFolder::pack(std::string_view bytes) const {
    if (bytes.size() > Original::piece_bytes) {
        MemoryStream stream(bytes);
        return pack(stream);
    }
    Original original{.hash = sha256(bytes), .size = bytes.size()};
    original.pieces.push_back(pack(bytes, original.hash));
    return original;
}

Original ObjectFolder::pack(Stream& bytes) const {
    Original original;
    Hasher whole;
    while (original.pieces.empty() || !bytes.peek(1).empty()) {
        throw_if_stopped();
        const std::string piece = bytes.take(Original::piece_bytes);
        whole.add(piece);
        original.size += piece.size();
        original.pieces.push_back(pack(piece, sha256(piece)));
    }
    original.hash = whole.finish();
    return original;
}

std::string ObjectFolder::unpack(const PackedObject& object) const {
    if (!object.frame.empty()) {
        return decompress(object.frame);
    }
    const std::string name = object_file_name(object.hash);
    const std::optional<std::string> frame = files_->read(name);
    if (!frame) {
        fail_as_damaged(fmt::format("{} cannot be read", files_->location(name)));
    }
    return decompress(*frame);
}

std::string_view OriginalStream::fetch() {
    if (unread_.empty() && next_piece_ < original_.pieces.size()) {
        piece_ = folder_.unpack(original_.pieces[next_piece_++]);
        unread_ = piece_;
    }
    const std::string_view slice = unread_.substr(0, largest_row);
    unread_.remove_prefix(slice.size());
    return slice;
}

ObjectId put_object(Store& store, const PackedObject& object) {
    const sql::Value data =
        object.frame.empty() ? sql::Value(std::nullopt) : sql::Value(sql::Blob{object.frame});
    const auto added = store.db().insert<ObjectId>(
        "INSERT INTO objects (hash, size, data) VALUES (?, ?, ?) ON CONFLICT DO NOTHING",
        {object.hash, object.size, data});
    return added ? added
                 : ObjectId{store.db().integer("SELECT id FROM objects WHERE hash = ?", {object.hash})};
}

std::string load_object(Store& store, ObjectId object) {
    return ObjectFolder(store).unpack(read_packed(store, "id = ?", object));
}

std::string put_original(Store& store, const Original& original) {
    std::string list;
    for (const PackedObject& piece : original.pieces) {
        put_object(store, piece);
        list += piece.hash.bytes();
    }
    return original.pieces.size() == 1 ? "" : list;
}

Original load_original(Store& store, const Digest& hash, std::string_view pieces) {
    Original original{.hash = hash};
    for (std::string_view rest = pieces.empty() ? hash.bytes() : pieces; rest.size() >= hash_bytes;
         rest.remove_prefix(hash_bytes)) {
        original.pieces.push_back(read_packed(store, "hash = ?", sql::Blob{rest.substr(0, hash_bytes)}));
        original.size += original.pieces.back().size;
    }
    return original;
}

}  // namespace recount
