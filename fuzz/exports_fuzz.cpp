// Every export family. An input is a few files, each of which starts with a line "@@ path".

#include <filesystem>
#include <vector>

#include "base/decode.hpp"
#include "base/text.hpp"
#include "harness.hpp"
#include "sources/exports/survey.hpp"

namespace recount::fuzz {
namespace {

class CheckingSink final : public RecordSink {
public:
    void add(Record record) override {
        check_draft([&](Draft& draft) { record.write(record.bytes, draft); });
    }
    void add(const Conversation& conversation, Message message) override {
        expect(!conversation.id.empty(), "a conversation has an ID");
        const std::string transcript = encode_line(conversation.head) + encode_line(message);
        MemoryStream bytes(transcript);
        const auto written = attempt([&] {
            check_draft([&](Draft& draft) {
                transcript_converter.convert({.bytes = bytes, .options = options()}, draft);
            });
        });
        expect(written.has_value(), "every message can be read back from its transcript");
    }
    void warn(std::string /*sentence*/) override {}
    void leave_out(std::string_view /*kind*/, std::string_view /*remedy*/) override {}
    void reject(const Error& /*error*/) override {}
    [[nodiscard]] const ConvertOptions& options() const override { return fuzz::options(); }
    [[nodiscard]] bool is_owner(std::string_view /*name*/) const override { return false; }
};

struct File {
    std::string path;  ///< Valid UTF-8, as that of any material is.
    std::string_view bytes;
};

std::vector<File> files_of(std::string_view input) {
    std::vector<File> files;
    while (input.starts_with("@@ ") && input.contains('\n')) {
        const std::size_t start = input.find('\n') + 1;
        const std::size_t next = input.find("\n@@ ", start - 1);
        const std::size_t end = next == std::string_view::npos ? input.size() : next + 1;
        files.push_back({.path = "/in/" + decode_text(input.substr(3, start - 4)),
                         .bytes = input.substr(start, end - start)});
        input.remove_prefix(end);
    }
    return files;
}

}  // namespace

void run(std::string_view bytes) {
    static const ExportSettings settings;
    const std::vector<File> files = files_of(bytes);
    Survey survey(settings, options().limits, std::filesystem::temp_directory_path());
    for (const File& file : files) {
        MemoryStream stream(file.bytes);
        survey.add_member(file.path, stream);
    }
    expect(attempt([&] { survey.finish(); }).has_value(), "no file keeps an export from opening");
    for (const File& file : files) {
        const std::optional<Assignment> assignment = survey.assignment_for(file.path);
        MemoryStream stream(file.bytes);
        CheckingSink sink;
        if (assignment && assignment->plan.reader) {
            assignment->plan.reader(stream, sink);
        }
    }
}

}  // namespace recount::fuzz
