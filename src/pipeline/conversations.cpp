#include "pipeline/conversations.hpp"

#include <algorithm>
#include <tuple>

#include "base/stop.hpp"
#include "pipeline/document_builder.hpp"

namespace recount {
namespace {

constexpr std::size_t block_bytes = std::size_t{1} << 20U;

std::int64_t modified_of(const RecordTally& file) {
    return file.task.material.modified_ms.value_or(0);
}

bool is_older(const RecordTally& left, const RecordTally& right) {
    return std::pair(modified_of(left), std::string_view(left.task.material.source)) <
           std::pair(modified_of(right), std::string_view(right.task.material.source));
}

/// Of two readings of one message the better has the higher rank. An export that lacks the owner's profile
/// must not disown a message, and a second reading of one file, as with another time zone, replaces the
/// first. A copy has the time at which it was made, so the earliest is the nearest to the truth.
auto rank_of(const MessageLine& line) {
    return std::tuple(line.is_attributed, line.is_original, line.is_original ? 0 : ~line.sort_ms,
                      line.modified_ms, line.is_new, line.place.size, ~line.sort_ms);
}

/// Leaves the best reading of each message, in the conversation's order.
void keep_best(std::vector<MessageLine>& lines) {
    std::ranges::sort(lines, [](const MessageLine& left, const MessageLine& right) {
        return left.key != right.key ? left.key < right.key : rank_of(left) > rank_of(right);
    });
    std::size_t kept = 0;
    for (const MessageLine& line : lines) {
        if (kept > 0 && lines[kept - 1].key == line.key) {
            MessageLine& best = lines[kept - 1];
            best.sequence = std::min(best.sequence, line.sequence);
            best.is_new = best.is_new && line.is_new;
        } else {
            lines[kept++] = line;
        }
    }
    lines.resize(kept);
    std::ranges::sort(
        lines, {}, [](const MessageLine& line) { return std::tuple(line.sort_ms, line.sequence, line.key); });
}

class TranscriptStream final : public Stream {
public:
    TranscriptStream(const Spool& spool, const TranscriptHead& head, std::span<const MessageLine> lines)
        : spool_(spool), head_(encode_line(head)), lines_(lines) {}

private:
    std::string_view fetch() override {
        piece_ = std::exchange(head_, {});
        for (; !lines_.empty() && piece_.size() < block_bytes; lines_ = lines_.subspan(1)) {
            piece_ += spool_.read(lines_.front().place);
        }
        return piece_;
    }

    const Spool& spool_;
    std::string head_;
    std::span<const MessageLine> lines_;
    std::string piece_;
};

}  // namespace

void Conversations::add(const Conversation& conversation, MessageBlock& block, RecordTally& file) {
    const Spool::Place place = block.move_to(spool_);
    const std::scoped_lock lock(mutex_);
    Gathered& gathered = gathered_[file.task.material.family + ":" + conversation.id];
    gathered.blocks.push_back(place);
    TranscriptHead& head = gathered.conversation.head;
    if (gathered.newest == nullptr || !is_older(file, *gathered.newest)) {
        const bool keeps_head = conversation.head.title.empty() && !head.title.empty();
        TranscriptHead kept = keeps_head ? head : conversation.head;
        gathered.conversation = conversation;
        gathered.newest = &file;
        head = std::move(kept);
    } else if (head.title.empty()) {
        head = conversation.head;
    }
}

void Conversations::add_stored(const MergeBase& base, Gathered& gathered) {
    OriginalStream transcript(objects_, base.original);
    const auto next_line = [&] { return transcript.read_line(std::numeric_limits<std::size_t>::max()); };
    JsonParser parser;
    TranscriptHead stored = decode_head(require(parser.parse(next_line())));
    TranscriptHead& head = gathered.conversation.head;
    if (!stored.title.empty() && (head.title.empty() || modified_of(*gathered.newest) < base.modified_ms)) {
        head = std::move(stored);
    }
    MessageBlock block(gathered.newest->task.material.family, MessageBlock::Origin::store, base.modified_ms);
    for (std::string_view line = next_line(); !line.empty(); line = next_line()) {
        block.add(decode_message(require(parser.parse(line))), line, Conversation::Order::as_written);
        if (block.size() >= block_bytes) {
            gathered.blocks.push_back(block.move_to(spool_));
        }
    }
    gathered.blocks.push_back(block.move_to(spool_));
}

void Conversations::drop_copies(Store& store, Merge& merge) {
    std::erase_if(merge.lines, [&](const MessageLine& line) {
        if (!line.is_new) {
            return false;
        }
        if (!tombstones_.of_message(line.key).empty()) {
            merge.head.title.clear();  // It may be the opening of this very message.
            return true;
        }
        if (has_message_key(store, line.key) || !taken_keys_.insert(line.key).second) {
            return true;
        }
        merge.write.message_keys.push_back(line.key);
        return false;
    });
}

Conversations::Merge Conversations::merge(Store& store, Gathered& gathered) {
    const Conversation& conversation = gathered.conversation;
    Merge merge{.write = gathered.newest->write_for(conversation.id)};
    Document& document = merge.write.document;
    merge.write.succession = Succession::merged;
    document.converter = transcript_converter.id();
    document.subproduct = conversation.subproduct.empty() ? document.subproduct : conversation.subproduct;

    const auto snapshot = store.snapshot();
    if (const std::optional<MergeBase> base = find_merge_base(store, document.id)) {
        add_stored(*base, gathered);
        merge.write.merged_from = base->original.hash;
        merge.write.modified_ms = std::max(base->modified_ms, modified_of(*gathered.newest));
        merge.is_converted = base->converter == document.converter;
    }
    for (const Spool::Place block : gathered.blocks) {
        MessageBlock::read(spool_, block, merge.lines);
    }
    keep_best(merge.lines);
    merge.head = conversation.head;
    if (conversation.shares_keys) {
        drop_copies(store, merge);
    }
    merge.write.has_new_messages = std::ranges::any_of(merge.lines, &MessageLine::is_new);
    return merge;
}

void Conversations::write(Merge merge, RecordTally& file) {
    TranscriptStream transcript(spool_, merge.head, merge.lines);
    const Original original = objects_.pack(transcript);
    merge.lines = {};
    file.count_document();
    if (merge.is_converted && merge.write.merged_from == original.hash) {
        sink_.put(UnchangedDocument{.id = merge.write.document.id, .given = file.given});
        return;
    }
    merge.write.original = original;
    const Reading& reading = *file.task.reading;
    DocumentBuilder builder(std::move(merge.write), "", reading, objects_, sink_);
    OriginalStream bytes(objects_, original);
    transcript_converter.convert({.bytes = bytes, .options = reading.convert}, builder.draft());
    builder.finish();
}

void Conversations::write_all(Store& store, TaskPool& pool, Progress& progress) {
    if (!gathered_.empty()) {
        progress.begin("merge", "conversations", gathered_.size());
    }
    while (!gathered_.empty()) {
        throw_if_stopped();
        Gathered gathered = std::move(gathered_.extract(gathered_.begin()).mapped());
        Merge merged = merge(store, gathered);
        progress.advance(1);
        if (merged.lines.empty()) {
            gathered.newest->warn("A conversation in it has no messages of its own.");
            continue;
        }
        const std::size_t bytes = merged.lines.size() * sizeof(MessageLine);
        pool.submit([this, merged = std::move(merged),
                     file = gathered.newest]() mutable { write(std::move(merged), *file); },
                    bytes);
    }
}

}  // namespace recount
