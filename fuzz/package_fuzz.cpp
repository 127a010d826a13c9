// The XML inside DOCX, PPTX, XLSX, OpenDocument and EPUB files, which changing a zip's bytes never reaches.
// Each member of the input is a form feed, its name, a line end and its content.

#include <cstdint>
#include <string>

#include "base/text.hpp"
#include "convert/little_endian.hpp"
#include "harness.hpp"

namespace {

template <typename Number>
void put(std::string& record, std::size_t offset, Number number) {
    record.replace(offset, sizeof number, reinterpret_cast<const char*>(&number), sizeof number);
}

std::string record(std::string_view signature, std::size_t size) {
    return std::string(signature).append(size - signature.size(), '\0');
}

}  // namespace

// Checksums are left at zero, which costs only a warning.
void recount::fuzz::run(std::string_view bytes) {
    std::string zip;
    std::string directory;
    for (const std::string_view member : split(bytes, '\f')) {
        const std::string_view name = member.substr(0, member.find('\n')).substr(0, 200);
        const std::string_view content = slice(member, name.size() + 1);
        std::string entry = record("PK\1\2", 46);
        put<std::uint32_t>(entry, 20, content.size());
        put<std::uint16_t>(entry, 28, name.size());
        put<std::uint32_t>(entry, 42, zip.size());
        directory.append(entry).append(name);
        zip.append(record("PK\3\4", 30)).append(content);
    }
    std::string end = record("PK\5\6", 22);
    put<std::uint32_t>(end, 16, zip.size());
    check_file("input.docx", zip + directory + end);
}
