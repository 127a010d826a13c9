#include "pipeline/file_sink.hpp"

#include <utility>

#include "base/text.hpp"
#include "pipeline/document_builder.hpp"

namespace recount {
namespace {

constexpr std::size_t record_batch_bytes = std::size_t{128} * 1024;
constexpr std::size_t message_batch_bytes = std::size_t{2} << 20U;

void write_record(Record& record, RecordTally& tally, const RecordTargets& targets) {
    DocumentWrite write = tally.write_for(record.id);
    write.original = targets.objects.pack(record.bytes);
    write.succession = record.is_partial ? Succession::partial_record : Succession::record;
    write.modified_ms = record.revised ? record.revised->unix_ms : write.modified_ms;
    DocumentBuilder builder(std::move(write), "", *tally.task.reading, targets.objects, targets.outcomes);
    record.write(record.bytes, builder.draft());
    if (builder.finish()) {
        tally.count_document();
    } else {
        tally.leave_out("records without text", {});
    }
}

void write_records(std::vector<Record>& records, RecordTally& tally, const RecordTargets& targets) {
    for (Record& record : records) {
        if (const Result<void> written = attempt([&] { write_record(record, tally, targets); }); !written) {
            if (is_fatal(written.error())) {
                throw Failure(written.error());
            }
            tally.reject(written.error());
        }
    }
}

}  // namespace

bool FileSink::is_owner(std::string_view name) const {
    return !targets_.owners.empty() && targets_.owners.contains(fold_case(one_line(name)));
}

bool FileSink::is_forgotten(const std::string& record_id) {
    const std::string id = targets_.tombstones.of_record(tally_.task.material.family, record_id);
    if (!id.empty() && tally_.forgotten.insert(id).second) {
        tally_.leave_out("forgotten documents", {});
    }
    return !id.empty();
}

void FileSink::add(Record record) {
    if (is_forgotten(record.id)) {
        return;
    }
    record_bytes_ += sizeof record + record.bytes.size();
    records_.push_back(std::move(record));
    if (record_bytes_ >= record_batch_bytes) {
        hand_on_records();
    }
}

void FileSink::hand_on_records() {
    pool_.offer([records = std::exchange(records_, {}), &tally = tally_,
                 &targets = targets_]() mutable { write_records(records, tally, targets); },
                std::exchange(record_bytes_, 0));
}

void FileSink::look_for_owner(const Speaker& speaker) {
    tally_.asks_for_owner = true;
    tally_.names_owner = tally_.names_owner || speaker.role == Role::owner;
    if (!speaker.relayed && !speaker.name.empty() && speaker.role == Role::other &&
        tally_.speakers.insert(speaker.name).second) {
        tally_.names_owner = tally_.names_owner || is_owner(speaker.name) || is_owner(speaker.native_id);
    }
}

void FileSink::add(const Conversation& conversation, Message message) {
    const bool has_content = !trim(message.text).empty() || !message.attachments.empty();
    auto found = open_.find(conversation.id);
    if (found == open_.end() && (is_forgotten(conversation.id) || !has_content)) {
        return;
    }
    if (found == open_.end()) {
        const Material& material = tally_.task.material;
        const MessageBlock block(material.family, MessageBlock::Origin::file,
                                 material.modified_ms.value_or(0));
        found = open_.emplace(conversation.id, Open{.conversation = conversation, .block = block}).first;
    }
    Open& open = found->second;
    open.conversation.head = conversation.head;
    if (!std::exchange(open.is_waiting, true)) {
        waiting_.push_back(&open);
    }
    if (!has_content) {
        return;
    }
    if (conversation.owner_is_unknown) {
        look_for_owner(message.speaker);
    }
    message.time = message.time.transform([&](Time time) { return options().localised(time); });
    const std::string line = encode_line(message);
    open.block.add(message, line, conversation.order);
    tally_.has_messages = true;
    message_bytes_ += line.size();
    if (message_bytes_ >= message_batch_bytes) {
        hand_on_messages();
    }
}

void FileSink::hand_on_messages() {
    for (Open* open : std::exchange(waiting_, {})) {
        targets_.conversations.add(open->conversation, open->block, tally_);
        open->is_waiting = false;
    }
    message_bytes_ = 0;
}

void FileSink::finish() {
    write_records(records_, tally_, targets_);
    hand_on_messages();
}

}  // namespace recount
