#include "convert/compound_file.hpp"

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>

#include "base/decode.hpp"
#include "base/error.hpp"
#include "convert/little_endian.hpp"

namespace recount {
namespace {

using Entry = CompoundFile::Entry;
using Pieces = std::vector<std::string_view>;

constexpr std::size_t entry_bytes = 128;
constexpr std::size_t mini_sector_bytes = 64;
constexpr std::size_t mini_stream_cutoff = 4096;
constexpr std::uint32_t no_entry = 0xFFFF'FFFF;
constexpr int max_depth = 64;

std::uint32_t u32(std::string_view bytes, std::size_t offset) {
    return little_endian<std::uint32_t>(bytes, offset);
}

std::string joined(std::span<const std::string_view> pieces) {
    std::string bytes;
    for (const std::string_view piece : pieces) {
        bytes += piece;
    }
    return bytes;
}

bool name_less(std::string_view a, std::string_view b) {
    const auto lower = [](char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; };
    return std::ranges::lexicographical_compare(a, b, {}, lower, lower);
}

/// Sectors, and the table that chains them. Each sector is given out once, which also ends any loop.
struct Sectors {
    Pieces unused;
    std::string table;

    void add(std::string_view bytes, std::size_t sector_bytes) {
        for (std::size_t at = 0; at < bytes.size(); at += sector_bytes) {
            unused.push_back(bytes.substr(at, sector_bytes));
        }
    }

    std::string_view take(std::uint32_t sector) {
        return sector < unused.size() ? std::exchange(unused[sector], {}) : std::string_view();
    }

    /// Takes the sectors' size off `wanted`.
    Pieces chain(std::uint32_t sector, std::size_t& wanted) {
        Pieces pieces;
        for (std::string_view piece; wanted > 0 && !(piece = take(sector)).empty();) {
            pieces.push_back(piece.substr(0, wanted));
            wanted -= pieces.back().size();
            sector = std::size_t{sector} < table.size() / 4 ? u32(table, std::size_t{sector} * 4) : no_entry;
        }
        return pieces;
    }

    Pieces whole_chain(std::uint32_t sector) {
        std::size_t wanted = SIZE_MAX;
        return chain(sector, wanted);
    }
};

class Reader {
public:
    explicit Reader(std::string_view bytes) {
        const std::size_t sector_bytes = little_endian<std::uint16_t>(bytes, 30) == 12 ? 4096 : 512;
        sectors_.add(slice(bytes, sector_bytes), sector_bytes);
        read_table(bytes);
        directory_ = joined(sectors_.whole_chain(u32(bytes, 48)));
        if (!bytes.starts_with(CompoundFile::magic) || directory_.size() < entry_bytes) {
            fail(ErrorCode::bad_input, "The file is damaged or incomplete: its directory cannot be read.",
                 "Download or save it again.");
        }
        seen_.resize(directory_.size() / entry_bytes);
        seen_[0] = true;
        mini_sectors_.table = joined(sectors_.whole_chain(u32(bytes, 60)));
        for (const std::string_view piece : sectors_.whole_chain(u32(directory_, 116))) {
            mini_sectors_.add(piece, mini_sector_bytes);
        }
    }

    Entry root() { return {.name = "Root Entry", .is_storage = true, .children = children(directory_, 0)}; }
    [[nodiscard]] bool is_damaged() const { return is_damaged_; }

private:
    /// The header lists the table's first 109 sectors, and a chain of further sectors lists the rest.
    void read_table(std::string_view header) {
        std::string list(slice(header, 76, 109 * 4));
        for (std::string_view more = sectors_.take(u32(header, 68)); more.size() > 4;
             more = sectors_.take(u32(more, more.size() - 4))) {
            list += more.substr(0, more.size() - 4);
        }
        for (std::size_t i = 0; i < std::min<std::size_t>(list.size() / 4, u32(header, 44)); ++i) {
            sectors_.table += sectors_.take(u32(list, i * 4));
        }
    }

    /// A storage's children form a binary tree, which some writers leave as deep as it is long.
    std::vector<Entry> children(std::string_view storage, int depth) {
        std::vector<Entry> entries;
        for (std::vector<std::uint32_t> pending{u32(storage, 76)}; !pending.empty();) {
            const std::uint32_t id = pending.back();
            pending.pop_back();
            if (id >= seen_.size() || seen_[id] || depth == max_depth) {
                is_damaged_ = is_damaged_ || id != no_entry;
                continue;
            }
            seen_[id] = true;
            const std::string_view record = slice(directory_, id * entry_bytes, entry_bytes);
            pending.push_back(u32(record, 68));
            pending.push_back(u32(record, 72));
            entries.push_back(entry(record, depth));
        }
        std::ranges::stable_sort(entries, name_less, &Entry::name);
        return entries;
    }

    Entry entry(std::string_view record, int depth) {
        const std::size_t name_bytes =
            std::clamp<std::size_t>(little_endian<std::uint16_t>(record, 64), 2, 64);
        Entry read{.name = decode_text(record.substr(0, name_bytes - 2), "UTF-16LE"),
                   .is_storage = record[66] == 1};
        if (read.is_storage) {
            read.children = children(record, depth + 1);
        } else {
            std::size_t size = u32(record, 120);
            read.pieces =
                (size < mini_stream_cutoff ? mini_sectors_ : sectors_).chain(u32(record, 116), size);
            is_damaged_ = is_damaged_ || size > 0;
        }
        return read;
    }

    Sectors sectors_;
    Sectors mini_sectors_;
    std::string directory_;
    std::vector<bool> seen_;
    bool is_damaged_ = false;
};

}  // namespace

const Entry& Entry::operator[](std::string_view child) const {
    static const Entry missing;
    const auto found = std::ranges::lower_bound(children, child, name_less, &Entry::name);
    return found == children.end() || name_less(child, found->name) ? missing : *found;
}

std::string Entry::read() const {
    return joined(pieces);
}

CompoundFile::CompoundFile(std::string_view bytes) {
    Reader reader(bytes);
    root_ = reader.root();
    is_damaged_ = reader.is_damaged();
}

}  // namespace recount
