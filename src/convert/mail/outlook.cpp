#include "convert/mail/outlook.hpp"

#include <cstdint>
#include <initializer_list>
#include <utility>

#include <fmt/format.h>

#include "base/decode.hpp"
#include "base/text.hpp"
#include "convert/compound_file.hpp"
#include "convert/little_endian.hpp"
#include "convert/mail/compressed_rtf.hpp"
#include "convert/mail/headers.hpp"
#include "convert/mail/letter.hpp"
#include "convert/markup.hpp"

namespace recount {
namespace mail {
namespace {

using Entry = CompoundFile::Entry;

/// The numbers of [MS-OXPROPS].
enum class Tag : std::uint16_t {
    subject = 0x0037,
    submit_time = 0x0039,
    author_name = 0x0042,
    author_address = 0x0065,
    transport_headers = 0x007D,
    recipient_type = 0x0C15,
    sender_name = 0x0C1A,
    sender_address = 0x0C1F,
    display_cc = 0x0E03,
    display_to = 0x0E04,
    delivery_time = 0x0E06,
    body = 0x1000,
    rtf_body = 0x1009,
    html_body = 0x1013,
    message_id = 0x1035,
    display_name = 0x3001,
    address = 0x3003,
    creation_time = 0x3007,
    attachment = 0x3701,
    short_file_name = 0x3704,
    file_name = 0x3707,
    smtp_address = 0x39FE,
    internet_code_page = 0x3FDE,
    message_code_page = 0x3FFD,
    sender_smtp_address = 0x5D01,
    author_smtp_address = 0x5D02,
};

/// What comes before the entries in a table of properties depends on whose table it is.
enum class Owner : std::uint8_t { file = 32, embedded_message = 24, member = 8 };

/// The properties of a message, a recipient or an attachment.
class Properties {
public:
    /// `charset` is of 8-bit text, unless the properties name a code page.
    Properties(const Entry& storage, Owner owner, std::string_view charset)
        : storage_(storage),
          table_(slice(storage["__properties_version1.0"].read(), std::to_underlying(owner))),
          charset_(code_page(Tag::message_code_page, code_page(Tag::internet_code_page, charset))) {}

    [[nodiscard]] const std::string& charset() const { return charset_; }
    [[nodiscard]] const Entry& stream(Tag tag, std::string_view type) const {
        return storage_[fmt::format("__substg1.0_{:04X}{}", std::to_underlying(tag), type)];
    }
    [[nodiscard]] const Entry& binary(Tag tag) const { return stream(tag, "0102"); }

    /// 0 where there is none.
    template <typename Number>
    [[nodiscard]] Number number(Tag tag) const {
        constexpr std::size_t entry_bytes = 16;
        for (std::size_t at = 0; at < table_.size(); at += entry_bytes) {
            if (little_endian<std::uint16_t>(table_, at + 2) == std::to_underlying(tag)) {
                return little_endian<Number>(table_, at + 8);
            }
        }
        return 0;
    }

    [[nodiscard]] std::string code_page(Tag tag, std::string_view fallback) const {
        const auto page = number<std::uint32_t>(tag);
        const std::string name =
            page >= 50220 && page <= 50222 ? "iso-2022-jp" : fmt::format("windows-{}", page);
        return page != 0 && page != 20127 && is_known_charset(name) ? name : std::string(fallback);
    }

    /// The first of these that is not blank and contains `needed`.
    [[nodiscard]] std::string text(std::initializer_list<Tag> tags, std::string_view needed = {}) const {
        for (const Tag tag : tags) {
            const Entry& wide = stream(tag, "001F");
            std::string value = wide ? decode_text(wide.read(), "UTF-16LE")
                                     : decode_text(stream(tag, "001E").read(), charset_);
            if (!trim(value).empty() && value.contains(needed)) {
                return value;
            }
        }
        return {};
    }

    /// Exchange's own addresses, which have no "@", mean nothing outside it.
    [[nodiscard]] Address person(std::initializer_list<Tag> names,
                                 std::initializer_list<Tag> addresses) const {
        const std::string email = ascii_lower(one_line(text(addresses, "@")));
        const std::string name = one_line(replace_all(text(names), "<" + email + ">", ""));
        return {.name = ascii_lower(name) == email ? "" : name, .email = email};
    }

    [[nodiscard]] std::optional<Time> time(const Zone& zone) const {
        constexpr double seconds_from_1601_to_1970 = 11'644'473'600;
        for (const Tag tag : {Tag::submit_time, Tag::delivery_time, Tag::creation_time}) {
            const std::uint64_t seconds = number<std::uint64_t>(tag) / 10'000'000;
            const auto time = from_unix_seconds(static_cast<double>(seconds) - seconds_from_1601_to_1970);
            if (seconds != 0 && time) {
                return zone.at(time->unix_ms);
            }
        }
        return std::nullopt;
    }

private:
    const Entry& storage_;
    std::string table_;
    std::string charset_;
};

void write_outlook_message(const Entry& storage, Owner owner, const ConvertOptions& options, Draft& draft);

void read_body(const Properties& message, const ConvertOptions& options, Letter& letter) {
    if (std::string text = message.text({Tag::body}); !text.empty()) {
        letter.bodies.push_back({.text = std::move(text)});
    } else if (const Entry& bytes = message.binary(Tag::html_body)) {
        const std::string charset = message.code_page(Tag::internet_code_page, message.charset());
        letter.bodies.push_back({.text = decode_text(bytes.read(), charset), .format = Body::Format::html});
    } else if (std::string page = message.text({Tag::html_body}); !page.empty()) {
        letter.bodies.push_back({.text = std::move(page), .format = Body::Format::html});
    } else if (const Entry& packed = message.binary(Tag::rtf_body)) {
        const std::string rtf = decompress_rtf(packed.read());
        MemoryStream stream(rtf);
        Result<std::string> markdown = attempt([&] {
            return markup::capture(
                [&](Draft& draft) { convert_attached("body.rtf", stream, options, draft); });
        });
        if (markdown) {
            letter.bodies.push_back({.text = std::move(*markdown), .format = Body::Format::markdown});
        } else {
            letter.warnings.push_back("Its body cannot be read. " + markdown.error().problem);
        }
    }
}

void add_recipient(const Properties& recipient, Letter& letter) {
    const auto type = recipient.number<std::uint8_t>(Tag::recipient_type);
    std::vector<Address>& copied = type == 2 ? letter.cc : letter.bcc;
    (type == 2 || type == 3 ? copied : letter.to)
        .push_back(recipient.person({Tag::display_name}, {Tag::smtp_address, Tag::address}));
}

Enclosure read_attachment(const Properties& attachment) {
    std::string name = one_line(attachment.text({Tag::file_name, Tag::short_file_name, Tag::display_name}));
    name = name.empty() ? "unnamed" : name;
    auto convert_outlook = [name, bytes = &attachment.binary(Tag::attachment),
                            inner = &attachment.stream(Tag::attachment, "000D")](
                               const ConvertOptions& options, Draft& draft) {
        if (*inner) {
            write_outlook_message(*inner, Owner::embedded_message, options, draft);
            return;
        }
        const std::string file = bytes->read();
        MemoryStream stream(file);
        convert_attached(name, stream, options, draft);
    };
    return {.name = std::move(name), .convert = std::move(convert_outlook)};
}

void write_outlook_message(const Entry& storage, Owner owner, const ConvertOptions& options, Draft& draft) {
    if (!storage["__properties_version1.0"]) {
        fail(ErrorCode::bad_input, "It is not an Outlook message: it has no table of properties.");
    }
    const Properties message(storage, owner, options.charset.empty() ? "windows-1252" : options.charset);
    // Received mail keeps its headers, which have the sender's offset from UTC.
    const std::string header_text = message.text({Tag::transport_headers});
    const Headers headers(header_text);
    Letter letter{
        .subject = one_line(message.text({Tag::subject})),
        .from = message.person(
            {Tag::author_name, Tag::sender_name},
            {Tag::author_smtp_address, Tag::author_address, Tag::sender_smtp_address, Tag::sender_address}),
        .sent_by = message.person({Tag::sender_name}, {Tag::sender_smtp_address, Tag::sender_address}),
        .time = headers.date(options.zone).or_else([&] { return message.time(options.zone); }),
        .message_id = Headers("Message-ID:" + message.text({Tag::message_id})).message_id()};
    letter.from.email = letter.from.email.empty() ? headers.sender().email : letter.from.email;
    for (const Entry& child : storage.children) {
        if (child.name.starts_with("__recip_")) {
            add_recipient({child, Owner::member, message.charset()}, letter);
        } else if (child.name.starts_with("__attach_")) {
            letter.enclosures.push_back(read_attachment({child, Owner::member, message.charset()}));
        }
    }
    if (letter.to.empty() && letter.cc.empty()) {
        letter.to = parse_addresses(message.text({Tag::display_to}));
        letter.cc = parse_addresses(message.text({Tag::display_cc}));
    }
    read_body(message, options, letter);
    describe(letter, draft.description());
    write_letter(letter, options, draft);
}

Match recognise_outlook(const Probe& probe) {
    // Other files have this extension too, such as mail in plain text.
    return probe.extension == "msg" && probe.head.starts_with(CompoundFile::magic) ? Match::by_content
                                                                                   : Match::none;
}

void convert_outlook(const Input& input, Draft& draft) {
    const std::string bytes = input.bytes.read_all(input.options.limits.whole_file_bytes);
    const CompoundFile file(bytes);
    if (file.is_damaged()) {
        draft.warn("The file is damaged, so text may be missing.");
    }
    write_outlook_message(file.root(), Owner::file, input.options, draft);
}

}  // namespace
}  // namespace mail

constexpr Converter outlook_converter{
    .name = "outlook", .recognise = mail::recognise_outlook, .convert = mail::convert_outlook};

}  // namespace recount
