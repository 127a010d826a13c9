#include "sources/families/whatsapp/chat.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "base/text.hpp"
#include "sources/exports/records.hpp"
#include "sources/families/whatsapp/lines.hpp"

namespace recount::whatsapp {
namespace {

enum class DateOrder : std::uint8_t { undecided, day_first, month_first };

CivilTime clock_of(const Entry& entry, DateOrder order) {
    CivilTime clock = entry.clock;
    if (order == DateOrder::month_first && !entry.is_year_first) {
        std::swap(clock.day, clock.month);
    }
    return clock;
}

DateOrder order_shown_by(const Entry& entry) {
    if (entry.is_year_first || entry.clock.day > 12) {
        return DateOrder::day_first;
    }
    return entry.clock.month > 12 ? DateOrder::month_first : DateOrder::undecided;
}

/// The days that lie between one entry and the next, summed. The wrong order jumps by months, and back.
int days_travelled(const std::vector<Entry>& entries, DateOrder order) {
    constexpr int backwards_penalty = 20;
    int travelled = 0;
    std::optional<int> last;
    for (const Entry& entry : entries) {
        const CivilTime clock = clock_of(entry, order);
        const int day = (((clock.year * 12) + clock.month) * 31) + clock.day;
        const int step = day - last.value_or(day);
        travelled = std::min(travelled + (step < 0 ? -step * backwards_penalty : step), 1 << 30);
        last = day;
    }
    return travelled;
}

DateOrder likelier_order(const std::vector<Entry>& entries) {
    const int by_day = days_travelled(entries, DateOrder::day_first);
    const int by_month = days_travelled(entries, DateOrder::month_first);
    // The United States write "3/5/24, 8:12 PM".
    const bool month_first = by_day == by_month ? entries.front().is_twelve_hour : by_month < by_day;
    return month_first ? DateOrder::month_first : DateOrder::day_first;
}

/// Holds entries back only until the order of day and month, and the chat's identity, are known.
class ChatReader {
public:
    ChatReader(const Export& files, std::string_view path, const std::string& name, RecordSink& sink)
        : files_(files), sink_(sink), conversation_{.owner_is_unknown = true} {
        const std::string_view stem = file_stem(path);
        if (name.empty()) {
            conversation_.head.title = stem.starts_with("_chat") ? "WhatsApp chat" : stem;
        } else {
            conversation_.id = "chat/" + fold_case(name);
            conversation_.head.title = "WhatsApp chat with " + name;
            set_field(conversation_.head.metadata, "chat", name);
        }
    }

    void add(Entry entry) {
        constexpr std::size_t most_waiting_bytes = std::size_t{16} << 20U;
        order_ = order_ == DateOrder::undecided ? order_shown_by(entry) : order_;
        // Every chat starts with the same notice, which tells none from another.
        if (conversation_.id.empty() && !content_of(entry).is_notice) {
            identify(entry);
        }
        waiting_bytes_ += sizeof entry + entry.text.size();
        waiting_.push_back(std::move(entry));
        if ((order_ != DateOrder::undecided && !conversation_.id.empty()) ||
            waiting_bytes_ > most_waiting_bytes) {
            flush();
        }
    }

    void flush() {
        if (waiting_.empty()) {
            return;
        }
        order_ = order_ == DateOrder::undecided ? choose_order() : order_;
        if (conversation_.id.empty()) {
            identify(waiting_.front());
        }
        for (const Entry& entry : waiting_) {
            sink_.guard([&] { write(entry); });
        }
        waiting_.clear();
        waiting_bytes_ = 0;
    }

private:
    /// The same whichever of day and month comes first, and in any zone.
    static std::string minute_of(const Entry& entry) {
        const CivilTime& clock = entry.clock;
        return fmt::format("{} {} {} {}:{}", clock.year, std::min(clock.day, clock.month),
                           std::max(clock.day, clock.month), clock.hour, clock.minute);
    }

    void identify(const Entry& first) {
        conversation_.id = "unnamed/" + key_of({minute_of(first), first.sender, content_of(first).words});
    }

    DateOrder choose_order() {
        const std::string& setting = files_.settings().date_order;
        if (setting != "auto") {
            return setting == "month_first" ? DateOrder::month_first : DateOrder::day_first;
        }
        const auto reads_alike = [](const Entry& entry) { return entry.clock.day == entry.clock.month; };
        // No country writes the month first with dots.
        if (waiting_.front().separator == '.' || std::ranges::all_of(waiting_, reads_alike)) {
            return DateOrder::day_first;
        }
        const DateOrder order = likelier_order(waiting_);
        const bool day_first = order == DateOrder::day_first;
        sink_.warn(fmt::format(
            "Its dates can be read either way, and were read with the {} first. If that is wrong, set "
            "convert.date_order to {}.",
            day_first ? "day" : "month", day_first ? "month_first" : "day_first"));
        return order;
    }

    void write(const Entry& entry) {
        Content content = content_of(entry);
        const bool has_file = content.omits_file || !content.file.empty();
        // The sender is no part of the key, as their name changes with the address book. Nor is the file's
        // name, which an export without media lacks.
        Message message{
            .key = repeats_.key_of({minute_of(entry), content.words, has_file ? "file" : ""}),
            .speaker = {.name = entry.sender, .role = content.is_notice ? Role::system : Role::other},
            .time = zone_.instant(clock_of(entry, order_)),
            .text = std::move(content.words),
            .is_copy = content.omits_file};
        if (!message.time) {
            sink_.warn("Some of its dates do not exist. Those messages are kept without a time.");
        }
        if (content.omits_file) {
            sink_.leave_out("files that the export omits", "Export the chat with its media to attach them.");
        } else if (has_file) {
            message.attachments.push_back(files_.attachment(content.file));
        }
        sink_.add(conversation_, std::move(message));
    }

    const Export& files_;
    RecordSink& sink_;
    Zone zone_ = sink_.local_zone();
    Conversation conversation_;
    Repeats repeats_;
    DateOrder order_ = DateOrder::undecided;
    std::vector<Entry> waiting_;
    std::size_t waiting_bytes_ = 0;
};

}  // namespace

void read_chat(const Export& files, std::string_view path, const std::string& name, Stream& bytes,
               RecordSink& sink) {
    const std::size_t max_bytes = sink.options().limits.record_bytes;
    TextStream text(bytes, sink.options().charset);
    ChatReader chat(files, path, name, sink);
    std::optional<Entry> open;
    for (std::string_view line = text.read_line(max_bytes); !line.empty(); line = text.read_line(max_bytes)) {
        line.remove_suffix(line.ends_with('\n') ? 1 : 0);
        std::optional<Entry> next = parse_line(line);
        // A dated line in another style was pasted into a message.
        if (next &&
            (!open || (next->is_bracketed == open->is_bracketed && next->separator == open->separator))) {
            if (open) {
                chat.add(std::move(*open));
            }
            open = std::move(next);
        } else if (open && open->text.size() + line.size() <= max_bytes) {
            open->text.append("\n").append(line);
        } else if (open) {
            sink.leave_out("lines of a message that is too large", "Raise limits.record_mb to read them.");
        } else if (!trim(line).empty()) {
            sink.leave_out("lines before the first message");
        }
    }
    if (open) {
        chat.add(std::move(*open));
    }
    chat.flush();
    if (text.lossy()) {
        sink.warn("Some of its bytes are not UTF-8. Set convert.charset to its encoding.");
    }
}

}  // namespace recount::whatsapp
