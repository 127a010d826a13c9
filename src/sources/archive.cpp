#include "sources/archive.hpp"

#include <tuple>

#include <fmt/format.h>

#include "base/decode.hpp"
#include "base/files.hpp"
#include "base/stop.hpp"
#include "base/text.hpp"
#include "sources/archive_budget.hpp"
#include "sources/archive_reader.hpp"
#include "sources/member_paths.hpp"

namespace recount {
namespace {

/// An archive, and where it lies in the outermost one.
struct Level {
    ArchiveFormat format = ArchiveFormat::none;
    std::string name;
    std::string folder;       ///< What its members' paths start with.
    Stream* bytes = nullptr;  ///< Null for the outermost, which is read from its file.
    int depth = 1;
    std::size_t layer = 0;  ///< As `depth`, but a compressed tar has two.
};

Result<ArchiveFormat> format_of(std::string_view name, Stream& bytes) {
    return attempt([&] { return archive_format(name, bytes.peek(archive_head_bytes)); });
}

Result<void> read_to_end(Stream& bytes) {
    return attempt([&] {
        while (!bytes.read().empty()) {
        }
    });
}

/// Its own troubles are returned and never thrown, so that what the visitor throws can pass through.
class Unpacker {
public:
    Unpacker(std::string path, std::uint64_t packed_bytes, SkipRules rules, const Limits& limits,
             MemberVisitor visit)
        : path_(std::move(path)),
          rules_(std::move(rules)),
          max_depth_(limits.archive_depth),
          budget_(limits, packed_bytes),
          visit_(std::move(visit)) {}

    Result<void> read(const Level& level) {
        if (level.depth > max_depth_) {
            return std::unexpected(
                Error{.code = ErrorCode::limit,
                      .problem = fmt::format("Archives are nested more than {} deep.", max_depth_),
                      .next_step = "If you trust them, raise `limits.archive_depth`."});
        }
        ArchiveReader reader(level.format);
        auto outcome =
            attempt([&] { level.bytes == nullptr ? reader.open(path_) : reader.open(*level.bytes); });
        while (outcome && !budget_.refusal()) {
            auto entry = attempt([&] { return next_entry(reader); });
            if (!entry) {
                outcome = std::unexpected(entry.error());
            } else if (entry->has_value()) {
                EntryStream bytes(reader, budget_, level.layer);
                outcome = level.format == ArchiveFormat::compressed ? read_compressed(level, **entry, bytes)
                                                                    : read_entry(level, **entry, bytes);
            } else {
                break;
            }
        }
        throw_if_stopped();
        return budget_.refusal() ? std::unexpected(*budget_.refusal()) : outcome;
    }

private:
    std::optional<ArchiveEntry> next_entry(ArchiveReader& reader) {
        auto entry = reader.next();
        if (entry) {
            budget_.count_member();
        }
        return entry;
    }

    Result<void> read_compressed(const Level& level, ArchiveEntry entry, EntryStream& bytes) {
        entry.name = decompressed_name(level.name);
        const auto format = format_of(entry.name, bytes);
        if (!format) {
            return std::unexpected(format.error());
        }
        if (*format == ArchiveFormat::tar) {
            Level tar = level;
            tar.format = *format;
            tar.bytes = &bytes;
            ++tar.layer;
            // The checksum lies past the end of the tar.
            return read(tar).and_then([&] { return read_to_end(bytes); });
        }
        const auto outcome = read_entry(level, entry, bytes);
        return bytes.error() ? std::unexpected(*bytes.error()) : outcome;
    }

    Result<void> read_entry(const Level& level, const ArchiveEntry& entry, EntryStream& bytes) {
        if (entry.kind != ArchiveEntry::Kind::folder) {
            Member member = describe(level, entry);
            if (member.error || !member.skip_reason.empty()) {
                visit_unread(member);
            } else if (auto room =
                           attempt([&] { budget_.check_room(level.layer, entry.size.value_or(0)); })) {
                read_member(level, std::move(member), bytes);
            } else {
                return room;
            }
        }
        // Without a zip's index, libarchive may unpack an entry to find its end, past the budget's sight.
        if (level.format == ArchiveFormat::zip && (level.bytes != nullptr || !entry.size) &&
            !entry.encrypted) {
            std::ignore = read_to_end(bytes);
        }
        return {};
    }

    Member describe(const Level& level, const ArchiveEntry& entry) {
        Member member{.path = paths_.add(level.folder, entry.name),
                      .size = entry.size,
                      .modified_ms = entry.modified_ms};
        member.skip_reason = rules_.reason_for(member.path);
        if (!member.skip_reason.empty()) {
            return member;
        }
        if (entry.kind == ArchiveEntry::Kind::link) {
            member.skip_reason = "It is a link, and a file in an archive is only read under its own name.";
        } else if (entry.kind == ArchiveEntry::Kind::special) {
            member.skip_reason = "It is a pipe, socket or device, and not a file.";
        } else if (entry.encrypted) {
            member.error =
                Error{.problem = "It is encrypted.",
                      .next_step = "Unpack the archive with its password, then ingest the folder."};
        }
        return member;
    }

    void read_member(const Level& level, Member member, Stream& bytes) {
        // Looking at the start of every member would cost as much as reading the small ones.
        const bool may_be_archive = has_archive_name(member.path) || file_extension(member.path).empty();
        const auto format = may_be_archive ? format_of(member.path, bytes) : ArchiveFormat::none;
        if (format == ArchiveFormat::none) {
            visit(member, bytes);
            return;
        }
        const std::uint64_t visited_before = visited_;
        const auto outcome = format.and_then([&](ArchiveFormat inner) {
            return read({.format = inner,
                         .name = member.path,
                         .folder = member.path + '/',
                         .bytes = &bytes,
                         .depth = level.depth + 1,
                         .layer = level.layer + 1});
        });
        throw_if_stopped();
        if (!outcome && !budget_.refusal()) {
            member.error = outcome.error();
            visit_unread(member);
        } else if (outcome && visited_ == visited_before) {
            member.skip_reason = "The archive has no files.";
            visit_unread(member);
        }
    }

    void visit(const Member& member, Stream& bytes) {
        ++visited_;
        visit_(member, bytes);
    }

    void visit_unread(const Member& member) {
        MemoryStream nothing({});
        visit(member, nothing);
    }

    std::string path_;
    SkipRules rules_;
    int max_depth_;
    ArchiveBudget budget_;
    MemberVisitor visit_;
    MemberPaths paths_;
    std::uint64_t visited_ = 0;
};

}  // namespace

Result<void> read_archive(const std::string& path, const SkipRules& rules, const Limits& limits,
                          const MemberVisitor& visit, std::string_view relative_path) {
    Level outermost{.name = decode_text(file_name(path))};
    const auto packed_bytes = attempt([&] {
        outermost.format = archive_format(path, FileStream(path).peek(archive_head_bytes));
        return std::filesystem::file_size(path);
    });
    return packed_bytes.and_then([&](std::uint64_t size) {
        const SkipRules inner_rules = rules.inside(relative_path.empty() ? file_name(path) : relative_path);
        return Unpacker(path, size, inner_rules, limits, visit).read(outermost);
    });
}

}  // namespace recount
