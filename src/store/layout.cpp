#include "store/layout.hpp"

#include "base/json_output.hpp"
#include "store/objects.hpp"

// A layout is an array of four arrays, and each entry is an array of its members in the order below.
// Members may be added at the end: a reader takes those that are not there as missing.

namespace recount {
namespace {

Json encode_section(const Section& section) {
    return Json::array({section.start, section.level, section.heading, name_of(section.role)});
}

/// Null where it has neither region nor derivation.
Json details_of(const Location& at) {
    if (!at.region && !at.derivation) {
        return {};
    }
    const auto& box = at.region;
    const auto& made = at.derivation;
    return Json::array({box ? Json::array({box->left, box->top, box->right, box->bottom}) : Json(),
                        made ? Json::array({name_of(made->kind), name_of(made->mode), made->by}) : Json()});
}

Json encode_mark(const Mark& mark) {
    const Location& at = mark.location;
    Json json = Json::array({mark.start, at.page, at.slide, at.sheet, at.seconds});
    // The layout is in a part's hash, so a mark without details must be written as format 1 wrote it.
    return at.region || at.derivation ? json.push(details_of(at)) : json;
}

Json encode_turn(const Turn& turn) {
    const Json instant = turn.time ? Json(turn.time->unix_ms) : Json();
    return Json::array({turn.label_start, turn.span.start, turn.span.end, turn.speaker.name,
                        turn.speaker.native_id, name_of(turn.speaker.role), turn.speaker.relayed, instant,
                        turn.time.value_or(Time{}).offset_minutes, turn.activity, turn.native_id});
}

Json encode_passage(const Chunk& chunk) {
    return Json::array({chunk.span.start, chunk.span.end, chunk.hash.abbreviated(child_id_length)});
}

/// One entry, read front to back.
class Entry {
public:
    Entry(JsonValue array, std::size_t base) : members_(array.items()), base_(base) {}

    JsonValue next() { return read_ < members_.size() ? members_[read_++] : JsonValue(); }
    std::size_t offset() { return base_ + static_cast<std::size_t>(next().integer().value_or(0)); }
    std::string text() { return std::string(next().text()); }
    std::optional<int> number() {
        return next().integer().transform([](std::int64_t value) { return static_cast<int>(value); });
    }
    std::optional<Time> time() {
        const auto instant = next().integer();
        const int offset_minutes = number().value_or(0);
        return instant ? std::optional(Time{.unix_ms = *instant, .offset_minutes = offset_minutes})
                       : std::nullopt;
    }

private:
    std::vector<JsonValue> members_;
    std::size_t base_;
    std::size_t read_ = 0;
};

Section decode_section(Entry entry) {
    Section section{.start = entry.offset()};
    section.level = entry.number().value_or(1);
    section.heading = entry.text();
    section.role = from_name<SectionRole>(entry.text()).value_or(SectionRole::body);
    return section;
}

void read_details(Entry details, Location& location) {
    if (const JsonValue corners = details.next()) {
        Entry box(corners, 0);
        const auto edge = [&] { return box.next().number().value_or(0); };
        location.region = {.left = edge(), .top = edge(), .right = edge(), .bottom = edge()};
    }
    if (const JsonValue derivation = details.next()) {
        Entry made(derivation, 0);
        location.derivation = {
            .kind = from_name<DerivationKind>(made.text()).value_or(DerivationKind::vision),
            .mode = from_name<EvidenceMode>(made.text()).value_or(EvidenceMode::model_interpretation),
            .by = made.text()};
    }
}

Mark decode_mark(Entry entry) {
    Mark mark{.start = entry.offset(),
              .location = {.page = entry.number(),
                           .slide = entry.number(),
                           .sheet = entry.text(),
                           .seconds = entry.next().number()}};
    read_details({entry.next(), 0}, mark.location);
    return mark;
}

Turn decode_turn(Entry entry) {
    Turn turn{.label_start = entry.offset(), .span = {.start = entry.offset(), .end = entry.offset()}};
    turn.speaker = {.name = entry.text(),
                    .native_id = entry.text(),
                    .role = from_name<Role>(entry.text()).value_or(Role::other),
                    .relayed = entry.next().is_true()};
    turn.time = entry.time();
    turn.activity = entry.next().is_true();
    turn.native_id = entry.text();
    return turn;
}

JsonValue parse_stored(JsonParser& parser, std::string_view text) {
    const auto value = parser.parse(text);
    if (!value) {
        fail(ErrorCode::store, "The store is damaged: a document's layout cannot be read.");
    }
    return *value;
}

}  // namespace

std::string encode_layout(const ChunkedPart& part) {
    return compress(Json::array({
                                    Json::array_of(part.sections, encode_section),
                                    Json::array_of(part.part.source_map, encode_mark),
                                    Json::array_of(part.part.turns, encode_turn),
                                    Json::array_of(part.chunks, encode_passage),
                                })
                        .text());
}

void append_part(Representation& representation, std::string_view document_id, std::string_view markdown,
                 std::string_view layout) {
    thread_local JsonParser parser;
    Part& whole = representation.whole;
    const std::size_t base = whole.markdown.size();
    whole.markdown += markdown;
    Entry lists(parse_stored(parser, decompress(layout)), 0);
    for (const JsonValue item : lists.next().items()) {
        representation.sections.push_back(decode_section({item, base}));
    }
    for (const JsonValue item : lists.next().items()) {
        whole.source_map.push_back(decode_mark({item, base}));
    }
    for (const JsonValue item : lists.next().items()) {
        whole.turns.push_back(decode_turn({item, base}));
    }
    // A caller that names no document wants no IDs.
    const std::string prefix = document_id.empty() ? "" : passage_id_prefix(document_id);
    for (const JsonValue item : lists.next().items()) {
        Entry entry(item, base);
        const Span span{.start = entry.offset(), .end = entry.offset()};
        representation.passages.push_back({.id = prefix + entry.text(), .span = span});
    }
}

std::string encode_details(const Location& location) {
    return location.region || location.derivation ? details_of(location).text() : "";
}

void decode_details(std::string_view details, Location& location) {
    if (!details.empty()) {
        thread_local JsonParser parser;
        read_details({parse_stored(parser, details), 0}, location);
    }
}

std::string encode_notes(const Description& description) {
    if (description.attachments.empty() && description.warnings.empty()) {
        return "";
    }
    const auto encode = [](const Attachment& attachment) {
        return Json::array({attachment.name, attachment.note, attachment.path});
    };
    return Json::array({Json::array_of(description.attachments, encode), description.warnings}).text();
}

void decode_notes(std::string_view notes, Description& description) {
    if (notes.empty()) {
        return;
    }
    JsonParser parser;
    Entry lists(parse_stored(parser, notes), 0);
    for (const JsonValue item : lists.next().items()) {
        Entry entry(item, 0);
        description.attachments.push_back({.name = entry.text(), .note = entry.text(), .path = entry.text()});
    }
    for (const JsonValue warning : lists.next().items()) {
        description.warnings.emplace_back(warning.text());
    }
}

}  // namespace recount
