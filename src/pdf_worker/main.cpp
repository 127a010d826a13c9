// Reads PDFs for Recount, one after another, until its input ends. `convert/pdf/wire.hpp` has the protocol.

#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <initializer_list>

#include <Annot.h>
#include <ErrorCodes.h>
#include <GlobalParams.h>
#include <Link.h>
#include <Outline.h>
#include <PDFDoc.h>
#include <UTF.h>
#include <malloc.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include "pdf_worker/drawing.hpp"
#include "pdf_worker/page_recorder.hpp"

namespace recount::pdf {
namespace {

constexpr int shared_descriptor = 3;
constexpr std::uint32_t max_outline_depth = 6;
/// A scanned page may have this much real text stamped on it.
constexpr std::size_t few_glyphs = 200;

/// Poppler's callback takes no context.
unsigned syntax_errors = 0;

template <typename Record>
std::string_view bytes_of(const Record& record) {
    return {reinterpret_cast<const char*>(&record), sizeof record};
}

template <typename Record>
std::string_view bytes_of(const std::vector<Record>& records) {
    return {reinterpret_cast<const char*>(records.data()), records.size() * sizeof(Record)};
}

void send(wire::Kind kind, std::initializer_list<std::string_view> pieces) {
    std::string body;
    for (const std::string_view piece : pieces) {
        body += piece;
    }
    const wire::Frame frame{.kind = kind, .size = static_cast<std::uint32_t>(body.size())};
    (void)std::fwrite(&frame, sizeof frame, 1, stdout);
    (void)std::fwrite(body.data(), 1, body.size(), stdout);
    (void)std::fflush(stdout);
}

std::string info(PDFDoc& document, std::string_view key) {
    std::string text = TextStringToUtf8(document.getDocInfoStringEntry(key).value_or("").substr(0, 2000));
    std::erase(text, '\0');
    return text + '\0';
}

/// Zero if it points at no page of this file.
int page_of(PDFDoc& document, const OutlineItem& item) {
    if (item.getAction() == nullptr || item.getAction()->getKind() != actionGoTo) {
        return 0;
    }
    const auto& link = static_cast<const LinkGoTo&>(*item.getAction());
    const auto named = link.getNamedDest() != nullptr ? document.findDest(link.getNamedDest()) : nullptr;
    const LinkDest* place = named ? named.get() : link.getDest();
    if (place == nullptr) {
        return 0;
    }
    return place->isPageRef() ? document.findPage(place->getPageRef()) : place->getPageNum();
}

void send_outline(PDFDoc& document, const std::vector<OutlineItem*>* items, std::uint32_t depth) {
    if (items == nullptr || depth == max_outline_depth) {
        return;
    }
    for (OutlineItem* item : *items) {
        std::string utf16(unicodeByteOrderMark);
        for (const Unicode character : item->getTitle()) {
            if (character > 0 && character <= 0xFFFF && utf16.size() < 2000) {
                utf16 += {static_cast<char>(character >> 8U), static_cast<char>(character)};
            }
        }
        const wire::Bookmark bookmark{.page = static_cast<std::uint32_t>(page_of(document, *item)),
                                      .depth = depth};
        send(wire::Kind::bookmark, {bytes_of(bookmark), TextStringToUtf8(utf16)});
        item->open();
        send_outline(document, item->getKids(), depth + 1);
    }
}

void record(PDFDoc& document, int number, PageRecorder& recorder) {
    // Filled-in fields and typed notes are text. Other annotations would only add lines.
    const auto has_text = [](Annot* annotation, void* /*unused*/) {
        return annotation->getType() == Annot::typeWidget || annotation->getType() == Annot::typeFreeText;
    };
    document.displayPage(&recorder, number, 72, 72, 0, false, true, false, nullptr, nullptr, has_text);
}

void send_page(PDFDoc& document, int number) {
    const unsigned errors_before = syntax_errors;
    PageRecorder page(false);
    record(document, number, page);
    if (syntax_errors != errors_before || document.getPage(number) == nullptr) {
        page.head.damaged = 1;
    }
    if (page.glyphs.size() < few_glyphs) {
        PageRecorder with_pictures(true);
        record(document, number, with_pictures);
        page.head.pictured = with_pictures.head.pictured;
    }
    page.head.glyphs = page.glyphs.size();
    page.head.shapes = page.shapes.size();
    send(wire::Kind::page, {bytes_of(page.head), bytes_of(page.glyphs), bytes_of(page.shapes)});
}

/// A download that broke off has lost the trailer, without which Poppler cannot find the catalog.
void append_trailer() {
    const auto size = static_cast<std::size_t>(::lseek(shared_descriptor, 0, SEEK_END));
    void* memory = ::mmap(nullptr, size, PROT_READ, MAP_SHARED, shared_descriptor, 0);
    if (memory == MAP_FAILED) {
        return;
    }
    const std::string_view bytes(static_cast<const char*>(memory), size);
    const std::size_t catalog = bytes.rfind("/Catalog");
    const std::size_t end = catalog == std::string_view::npos ? catalog : bytes.rfind(" 0 obj", catalog);
    if (end != std::string_view::npos) {
        const std::size_t start = bytes.substr(0, end).find_last_not_of("0123456789") + 1;
        const std::string number(bytes.substr(start, std::min<std::size_t>(end - start, 10)));
        ::dprintf(shared_descriptor, "\nendstream\nendobj\ntrailer\n<</Root %s 0 R>>\n", number.c_str());
    }
    ::munmap(memory, size);
}

void answer(bool is_second_try) {
    wire::End end{.repaired = is_second_try ? 1U : 0U};
    const auto file = GooFile::open(::dup(shared_descriptor));
    PDFDoc document(std::make_unique<FileStream>(file.get(), 0, false, file->size(), Object::null()), {}, {},
                    [&] { end.repaired = 1; });
    if (!document.isOk() || document.getNumPages() < 1) {
        const bool is_encrypted = document.getErrorCode() == errEncrypted;
        if (!is_encrypted && !is_second_try) {
            append_trailer();
            answer(true);
            return;
        }
        send(wire::Kind::refusal,
             {bytes_of(is_encrypted ? wire::Refusal::encrypted : wire::Refusal::damaged)});
        return;
    }
    send(wire::Kind::facts,
         {info(document, "Title"), info(document, "Author"), info(document, "CreationDate")});
    if (const Outline* outline = document.getOutline()) {
        send_outline(document, outline->getItems(), 0);
    }
    for (int number = 1; number <= document.getNumPages(); ++number) {
        send_page(document, number);
    }
    send(wire::Kind::end, {bytes_of(end)});
}

bool draw(int number) {
    const auto file = GooFile::open(::dup(shared_descriptor));
    PDFDoc document(std::make_unique<FileStream>(file.get(), 0, false, file->size(), Object::null()));
    if (!document.isOk() || number < 1 || number > document.getNumPages()) {
        return false;
    }
    draw_page(document, number);
    return true;
}

/// Chinese, Japanese and Korean text needs them. In the build's folder there are none, and Poppler finds its
/// own.
void use_installed_character_maps() {
    const auto folder = std::filesystem::read_symlink("/proc/self/exe").replace_filename("poppler");
    if (std::filesystem::is_directory(folder)) {
        GlobalParamsIniter::setCustomDataDir(folder);
    }
}

}  // namespace
}  // namespace recount::pdf

int main(int argc, char** argv) {
    using namespace recount::pdf;
    if (::isatty(STDIN_FILENO) != 0 || ::lseek(shared_descriptor, 0, SEEK_CUR) < 0) {
        (void)std::fputs("Recount starts this program itself. Try: recount convert FILE\n", stderr);
        return 2;
    }
    const rlimit no_core_files{};  // One would hold the user's document.
    ::setrlimit(RLIMIT_CORE, &no_core_files);
    use_installed_character_maps();
    const GlobalParamsIniter poppler([](ErrorCategory category, Goffset /*offset*/, const char* /*text*/) {
        syntax_errors += category == errSyntaxError ? 1 : 0;
    });
    if (argc > 1) {
        return draw(static_cast<int>(std::strtol(argv[1], nullptr, 10))) ? 0 : 1;
    }
    while (std::getchar() != EOF) {
        answer(false);
        ::malloc_trim(0);  // One file's memory must not count against the next.
    }
}
