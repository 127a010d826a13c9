#include "convert/mail/mime.hpp"

#include <algorithm>
#include <cstring>
#include <limits>
#include <utility>

#include <fmt/format.h>

#include "base/decode.hpp"
#include "base/markdown.hpp"
#include "base/text.hpp"
#include "convert/html/charset.hpp"
#include "convert/html/dom.hpp"
#include "convert/mail/encodings.hpp"

namespace recount::mail {
namespace {

constexpr int max_depth = 32;
constexpr std::size_t max_parts = 10'000;

/// What lies between the boundaries. A message that was cut short lacks the last one.
std::vector<std::string_view> split_parts(std::string_view body, const std::string& boundary) {
    const std::string mark = "--" + boundary;
    std::vector<std::string_view> parts;
    const char* start = nullptr;
    for (std::size_t offset = 0; offset < body.size() && parts.size() <= max_parts;) {
        const void* found = memmem(body.data() + offset, body.size() - offset, mark.data(), mark.size());
        if (found == nullptr) {
            break;
        }
        offset = static_cast<std::size_t>(static_cast<const char*>(found) - body.data());
        const bool starts_line = offset == 0 || body[offset - 1] == '\n';
        const std::string_view line = next_line(body, offset);
        const std::string_view tail = trim(line.substr(std::min(mark.size(), line.size())));
        if (!starts_line || (!tail.empty() && tail != "--")) {
            continue;
        }
        if (start != nullptr) {
            std::string_view part(start, line.begin());  // The line end before a boundary belongs to it.
            part.remove_suffix(part.ends_with("\r\n") ? 2 : std::min<std::size_t>(part.size(), 1));
            parts.push_back(part);
        }
        if (tail == "--") {
            return parts;
        }
        start = line.end();
    }
    if (start != nullptr) {
        parts.emplace_back(start, body.end());
    }
    return parts;
}

std::string decoded_bytes(std::string_view body, std::string_view encoding) {
    if (encoding == "base64") {
        return decode_base64(body);
    }
    return encoding == "quoted-printable" ? decode_quoted_printable(body) : std::string(body);
}

std::string stated_name(const Headers& part) {
    std::string name = part.parameter("Content-Disposition", "filename");
    name = decode_words(name.empty() ? part.parameter("Content-Type", "name") : name);
    return name.substr(name.find_last_of("/\\") + 1);
}

/// Gives a name the extension that converters go by, where it has none.
std::string with_extension(std::string name, std::string_view type) {
    name = name.empty() ? "unnamed" : name;
    if (type == "message/rfc822" || type == "message/global") {
        return file_extension(name) == "eml" ? name : name + ".eml";
    }
    std::string_view extension = type.substr(type.find('/') + 1);
    extension = extension == "calendar" ? "ics" : extension;
    extension = extension == "plain" ? "txt" : extension;
    const bool is_usual = !extension.empty() && extension.size() <= 4;
    return file_extension(name).empty() && is_usual ? fmt::format("{}.{}", name, extension) : name;
}

class MimeReader {
public:
    MimeReader(std::string_view charset, Letter& letter) : charset_(charset), letter_(letter) {}

    /// Adds the attachments under `part` to the letter, and returns the parts that are its body.
    std::vector<Headers> read(const Headers& part, std::string_view default_type, int depth) {
        std::string type = part.token("Content-Type");
        type = type.contains('/') ? type : default_type;
        if (type == "multipart/encrypted" || type.ends_with("pkcs7-mime")) {
            letter_.warnings.emplace_back("It is encrypted or sealed, so only its headers were read.");
            return {};
        }
        if (type.starts_with("multipart/")) {
            return read_multipart(part, type, depth);
        }
        std::string name = stated_name(part);
        if ((type == "text/plain" || type == "text/html") &&
            ((name.empty() && part.token("Content-Disposition") != "attachment") || depth == 0)) {
            return {part};
        }
        enclose(part, with_extension(std::move(name), type), type);
        return {};
    }

    Body decode(const Headers& part) {
        const bool is_html = part.token("Content-Type") == "text/html";
        const std::string bytes = decoded_bytes(part.body(), part.token("Content-Transfer-Encoding"));
        std::string label = part.parameter("Content-Type", "charset");
        label = label.empty() && is_html ? html::declared_charset_label(bytes.substr(0, Probe::head_bytes))
                                         : label;
        MemoryStream source(bytes);
        TextStream stream(source, charset_named(label, charset_));
        Body body{.text = stream.take(std::numeric_limits<std::size_t>::max()),
                  .format = is_html ? Body::Format::html : Body::Format::text};
        if (stream.lossy()) {
            letter_.warnings.emplace_back(
                "Some bytes are not valid in the message's charset, and were replaced. For mail that names "
                "none, set `convert.charset`.");
        }
        if (!is_html && ascii_lower(part.parameter("Content-Type", "format")) == "flowed") {
            body.text = unflow(body.text, ascii_lower(part.parameter("Content-Type", "delsp")) == "yes");
        }
        return body;
    }

private:
    std::vector<Headers> read_multipart(const Headers& whole, std::string_view type, int depth) {
        const auto parts = split_parts(whole.body(), whole.parameter("Content-Type", "boundary"));
        if (parts.empty()) {
            letter_.warnings.emplace_back(
                "The boundary between its parts is missing, so it was read as text.");
            return {whole};
        }
        parts_ += parts.size();
        if (depth >= max_depth || parts_ > max_parts) {
            fail(ErrorCode::limit,
                 fmt::format("The message has more than {} parts, or more than {} levels of them.", max_parts,
                             max_depth));
        }
        std::vector<Headers> bodies;
        for (const std::string_view part : parts) {
            // Every alternative is read, as some programs put the attachments inside the last one.
            std::vector<Headers> found =
                read(Headers(part), type == "multipart/digest" ? "message/rfc822" : "text/plain", depth + 1);
            if (type != "multipart/alternative") {
                bodies.insert(bodies.end(), found.begin(), found.end());
            } else if (!found.empty() && (bodies.empty() || is_better(found.front(), bodies.front()))) {
                bodies = std::move(found);
            }
        }
        return bodies;
    }

    /// Plain text has the words as written, unless it is only a notice that points to the HTML.
    bool is_better(const Headers& next, const Headers& first) {
        constexpr std::size_t notice_bytes = 400;
        if (next.token("Content-Type") != "text/html") {
            return first.token("Content-Type") == "text/html" && !is_better(first, next);
        }
        if (first.body().size() > notice_bytes) {
            return false;
        }
        const std::size_t plain = one_line(decode(first).text).size();
        return plain == 0 || (next.body().size() > 3 * plain &&
                              one_line(html::Document(decode(next).text).root().text()).size() > 3 * plain);
    }

    void enclose(const Headers& part, std::string name, std::string_view type) {
        // An invitation comes twice: as an alternative to the body, and as a file.
        if (name.ends_with(".ics")) {
            std::erase_if(letter_.enclosures,
                          [](const Enclosure& other) { return other.name == "unnamed.ics"; });
        }
        auto convert = [name, body = part.body(), encoding = part.token("Content-Transfer-Encoding"),
                        charset = charset_named(part.parameter("Content-Type", "charset"), charset_),
                        is_signature = type.ends_with("-signature")](ConvertOptions options, Draft& draft) {
            if (is_signature) {
                fail(ErrorCode::unavailable, "It is a digital signature.");
            }
            options.charset = charset;
            const std::string bytes = encoding == "base64" ? "" : decoded_bytes(body, encoding);
            MemoryStream plain(bytes);
            Base64Stream base64(body);
            convert_attached(name, encoding == "base64" ? static_cast<Stream&>(base64) : plain, options,
                             draft);
        };
        letter_.enclosures.push_back({.name = std::move(name), .convert = std::move(convert)});
    }

    std::string_view charset_;
    Letter& letter_;
    std::size_t parts_ = 0;
};

}  // namespace

void read_content(const Headers& message, std::string_view charset, Letter& letter) {
    MimeReader reader(charset, letter);
    for (const Headers& part : reader.read(message, "text/plain", 0)) {
        letter.bodies.push_back(reader.decode(part));
    }
}

}  // namespace recount::mail
