#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "base/error.hpp"
#include "domain/limits.hpp"
#include "sources/archive_reader.hpp"

namespace recount {

/// What one outermost archive may cost. Once a limit is passed, all reading ends.
class ArchiveBudget {
public:
    ArchiveBudget(const Limits& limits, std::uint64_t packed_bytes) : limits_(limits) {
        if (__builtin_mul_overflow(packed_bytes, limits.expansion_ratio, &max_bytes_)) {
            max_bytes_ = UINT64_MAX;
        }
        max_bytes_ = std::max(max_bytes_, limits.expansion_floor);
    }

    void count_member() {
        if (++members_ > limits_.archive_members) {
            refuse(fmt::format("The archive has more than {} members.", limits_.archive_members),
                   "Split it, or raise `limits.archive_members`.");
        }
    }

    /// Each layer of packing is counted by itself, so that the bytes of a tar.gz do not count twice.
    void count_bytes(std::size_t layer, std::uint64_t bytes) {
        check_room(layer, bytes);
        unpacked_[layer] += bytes;
    }

    void check_room(std::size_t layer, std::uint64_t bytes) {
        unpacked_.resize(std::max(unpacked_.size(), layer + 1));
        if (bytes > max_bytes_ - unpacked_[layer]) {
            refuse(
                fmt::format("The archive unpacks to more than {} times its size.", limits_.expansion_ratio),
                "If you trust it, raise `limits.expansion_ratio`.");
        }
    }

    [[nodiscard]] const std::optional<Error>& refusal() const { return refusal_; }

private:
    [[noreturn]] void refuse(std::string problem, std::string next_step) {
        refusal_ = {
            .code = ErrorCode::limit, .problem = std::move(problem), .next_step = std::move(next_step)};
        throw Failure(*refusal_);
    }

    Limits limits_;
    std::uint64_t max_bytes_ = 0;
    std::uint64_t members_ = 0;
    std::vector<std::uint64_t> unpacked_;
    std::optional<Error> refusal_;
};

/// The bytes of a reader's current entry, counted against a budget. An error, once met, is final.
class EntryStream final : public Stream {
public:
    EntryStream(ArchiveReader& reader, ArchiveBudget& budget, std::size_t layer)
        : reader_(reader), budget_(budget), layer_(layer) {}

    [[nodiscard]] const std::optional<Error>& error() const { return error_; }

private:
    std::string_view fetch() override {
        if (error_) {
            throw Failure(*error_);
        }
        try {
            const std::string_view bytes = reader_.read();
            budget_.count_bytes(layer_, bytes.size());
            return bytes;
        } catch (const Failure& failure) {
            error_ = failure.error();
            throw;
        }
    }

    ArchiveReader& reader_;
    ArchiveBudget& budget_;
    std::size_t layer_;
    std::optional<Error> error_;
};

}  // namespace recount
