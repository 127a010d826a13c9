#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "pipeline/conversations.hpp"

namespace recount {

/// What the sinks of all files share. It outlives every task in the pool.
struct RecordTargets {
    const ObjectFolder& objects;
    OutcomeSink& outcomes;
    const Tombstones& tombstones;
    Conversations conversations;
    std::set<std::string, std::less<>> owners;  ///< Case-folded.
};

/// Takes one file's records to the store: documents in batches through the pool, and messages to the spool.
class FileSink final : public RecordSink {
public:
    FileSink(RecordTally& tally, RecordTargets& targets, TaskPool& pool)
        : tally_(tally), targets_(targets), pool_(pool) {}

    void add(Record record) override;
    void add(const Conversation& conversation, Message message) override;
    void warn(std::string sentence) override { tally_.warn(std::move(sentence)); }
    void leave_out(std::string_view kind, std::string_view remedy) override {
        tally_.leave_out(kind, remedy);
    }
    void reject(const Error& error) override { tally_.reject(error); }
    [[nodiscard]] const ConvertOptions& options() const override { return tally_.task.reading->convert; }
    [[nodiscard]] bool is_owner(std::string_view name) const override;

    /// Hands on what is left.
    void finish();

private:
    struct Open {
        Conversation conversation;
        MessageBlock block;
        bool is_waiting = false;
    };

    /// Counts it as left out if it is.
    [[nodiscard]] bool is_forgotten(const std::string& record_id);
    void look_for_owner(const Speaker& speaker);
    void hand_on_records();
    void hand_on_messages();

    RecordTally& tally_;
    RecordTargets& targets_;
    TaskPool& pool_;
    std::vector<Record> records_;
    std::size_t record_bytes_ = 0;
    std::map<std::string, Open, std::less<>> open_;
    std::vector<Open*> waiting_;  ///< Those that have something to hand on.
    std::size_t message_bytes_ = 0;
};

}  // namespace recount
