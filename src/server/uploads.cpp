#include "server/uploads.hpp"

#include <algorithm>

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include "api/operation.hpp"
#include "base/files.hpp"
#include "base/hash.hpp"
#include "base/text.hpp"
#include "store/durability.hpp"

namespace recount {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t id_length = 12;
constexpr std::size_t longest_name = 255;

fs::path uploads_of(const Workspace& workspace) {
    return workspace.config().store.folder() / "uploads";
}

void check_name(const std::string& name) {
    std::string decoded;
    for (std::size_t offset = 0; offset < name.size();) {
        append_code_point(decoded, next_code_point(name, offset));
    }
    const bool is_plain =
        decoded == name && printable(name) == name && name.find_first_of("/\\\n\t") == std::string::npos;
    if (!is_plain || trim(name).empty() || name == "." || name == ".." || name.size() > longest_name) {
        fail(ErrorCode::usage, "An upload needs a file name, in UTF-8 and without a folder.",
             "Send it to /v1/upload?name=report.pdf.");
    }
}

void sync(const Descriptor& file, const fs::path& path) {
    if (::fsync(file.get()) != 0) {
        throw Failure(system_error("write", path.string()));
    }
}

/// Held while an upload's folder is made or removed, also against other servers of the store.
Descriptor lock_uploads(const fs::path& uploads) {
    Descriptor folder = open_file(uploads, O_RDONLY | O_DIRECTORY);
    ::flock(folder.get(), LOCK_EX);
    return folder;
}

/// Gives the file its name, durably.
void keep(const Descriptor& file, const fs::path& path) {
    const fs::path uploads = path.parent_path().parent_path();
    const Descriptor lock = lock_uploads(uploads);
    fs::create_directory(path.parent_path());
    const std::string nameless = fmt::format("/proc/self/fd/{}", file.get());
    if (::linkat(AT_FDCWD, nameless.c_str(), AT_FDCWD, path.c_str(), AT_SYMLINK_FOLLOW) != 0 &&
        errno != EEXIST) {
        throw Failure(system_error("write", path.string()));
    }
    for (const fs::path& folder : {path.parent_path(), uploads, uploads.parent_path()}) {
        sync(open_file(folder, O_RDONLY | O_DIRECTORY), folder);
    }
}

std::vector<fs::path> waiting_files(const fs::path& uploads) {
    std::vector<fs::path> files;
    if (fs::exists(uploads)) {
        const Descriptor lock = lock_uploads(uploads);
        for (const fs::directory_entry& entry : fs::recursive_directory_iterator(uploads)) {
            if (entry.is_regular_file()) {
                files.push_back(entry.path());
            }
        }
    }
    return files;
}

void ingest_upload(Workspace& workspace, const fs::path& file) {
    const std::string id = file.parent_path().filename();
    const Json arguments = Json::object({{"paths", file.string()},
                                         {"import_prefix", upload_source(id) + file.filename().string()},
                                         {"through", "index"},
                                         {"no_sync_deletions", true}});
    (void)run_operation(workspace, find_operation("ingest"), arguments.text(), {});
    sync_commits(workspace.store());
    const Descriptor lock = lock_uploads(uploads_of(workspace));
    fs::remove(file);
    fs::remove(file.parent_path());
}

}  // namespace

std::string receive_upload(const Workspace& workspace, const std::string& name,
                           const http::Request& request) {
    check_name(name);
    const fs::path uploads = uploads_of(workspace);
    if (fs::create_directory(uploads)) {
        fs::permissions(uploads, fs::perms::owner_all);
    }
    // Without a name until it is whole, so that an upload that breaks off leaves nothing.
    const Descriptor file = open_file(uploads, O_WRONLY | O_TMPFILE);
    Hasher hasher;
    hasher.add_field(name);
    std::uint64_t size = 0;
    request.read_body(workspace.settings().number("server.upload_mb") << 20U, [&](std::string_view piece) {
        write_at(file, piece, std::exchange(size, size + piece.size()), uploads.string());
        hasher.add(piece);
    });
    sync(file, uploads);
    std::string id = "upl_" + hasher.finish().abbreviated(id_length);
    keep(file, uploads / id / name);
    return id;
}

bool is_waiting_upload(const Workspace& workspace, const std::string& id) {
    return std::ranges::any_of(waiting_files(uploads_of(workspace)),
                               [&](const fs::path& file) { return file.parent_path().filename() == id; });
}

std::string upload_source(const std::string& id) {
    return fmt::format("upload:{}/", id);
}

void ingest_uploads(Workspace& workspace) {
    Result<void> all;
    for (const fs::path& file : waiting_files(uploads_of(workspace))) {
        const Result<void> one = attempt([&] { ingest_upload(workspace, file); });
        all = all ? one : all;
    }
    require(all);
}

}  // namespace recount
