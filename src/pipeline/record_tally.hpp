#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <string>

#include "pipeline/material_reader.hpp"

namespace recount {

/// What has come of one file of records so far. Usable from several threads.
class RecordTally {
public:
    RecordTally(Task read_task, Metadata given_metadata)
        : task(std::move(read_task)), given(std::move(given_metadata)) {}

    /// A snapshot document of this file's, without its bytes and text.
    [[nodiscard]] DocumentWrite write_for(std::string_view record_id) const;

    void count_document();
    void warn(std::string sentence);
    void leave_out(std::string_view kind, std::string_view remedy);
    void reject(const Error& error);

    // For when no other thread has it any more.
    [[nodiscard]] std::int64_t documents() const { return documents_; }
    /// All that there is to say of the file, as sentences.
    [[nodiscard]] std::string remarks() const;
    [[nodiscard]] bool has_rejected() const { return rejected_ > 0; }

    const Task task;
    const Metadata given;

    // Set by the one thread that reads the file.
    bool has_messages = false;
    bool asks_for_owner = false;
    bool names_owner = false;         ///< One of the speakers is known to be the owner.
    std::set<std::string> speakers;   ///< Where it asks for the owner.
    std::set<std::string> forgotten;  ///< The IDs of the documents that were left out for that reason.
    std::optional<Error> failure;     ///< What ended the reading early.

private:
    std::mutex mutex_;
    std::int64_t documents_ = 0;
    std::set<std::string> warnings_;
    std::map<std::pair<std::string, std::string>, std::int64_t> left_out_;
    std::int64_t rejected_ = 0;
    std::string first_rejection_;
};

}  // namespace recount
