#pragma once

#include <map>
#include <mutex>
#include <string>
#include <unordered_set>
#include <vector>

#include "base/task_pool.hpp"
#include "pipeline/message_block.hpp"
#include "pipeline/record_tally.hpp"
#include "store/merging.hpp"

namespace recount {

/// Merges the messages that a run reads, in any order and from any files, with those that the store has.
/// They wait on disk, so memory holds only the order of one conversation.
class Conversations {
public:
    Conversations(const Config& config, const ObjectFolder& objects, OutcomeSink& sink,
                  const Tombstones& tombstones)
        : objects_(objects), sink_(sink), tombstones_(tombstones), spool_(config.store.folder()) {}

    /// Takes the block's messages. `file` must live until all is written. Usable from several threads.
    void add(const Conversation& conversation, MessageBlock& block, RecordTally& file);

    /// Hands each conversation's new version to the pool. For when all files are read.
    void write_all(Store& store, TaskPool& pool, Progress& progress);

private:
    struct Gathered {
        Conversation conversation;
        RecordTally* newest = nullptr;  ///< The file that gives the head, and is cited as the source.
        std::vector<Spool::Place> blocks;
    };

    struct Merge {
        DocumentWrite write;
        TranscriptHead head;
        std::vector<MessageLine> lines;
        bool is_converted = false;  ///< Whether the stored version was made by today's converter.
    };

    [[nodiscard]] Merge merge(Store& store, Gathered& gathered);
    void add_stored(const MergeBase& base, Gathered& gathered);
    void drop_copies(Store& store, Merge& merge);
    void write(Merge merge, RecordTally& file);

    const ObjectFolder& objects_;
    OutcomeSink& sink_;
    const Tombstones& tombstones_;
    Spool spool_;
    std::mutex mutex_;
    std::map<std::string, Gathered> gathered_;
    std::unordered_set<std::int64_t> taken_keys_;  ///< In this run, by conversations that share keys.
};

}  // namespace recount
