#include "inference/hub.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <memory>
#include <span>

#include <fcntl.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <openssl/evp.h>
#include <poll.h>
#include <sys/file.h>
#include <unistd.h>

#include "base/stop.hpp"
#include "base/text.hpp"
#include "inference/http.hpp"

namespace recount {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t sha1_digits = 40;
constexpr std::size_t sha256_digits = 64;
constexpr std::uint64_t max_file_bytes = std::uint64_t{2} << 30U;  // No ONNX file can be larger.
constexpr int lock_poll_ms = 50;

bool is_hex(std::string_view text, std::size_t digits) {
    return text.size() == digits && text.find_first_not_of("0123456789abcdef") == std::string_view::npos;
}

/// As the hub's clients do, this reads a leading "~" as the home folder.
fs::path folder_variable(const std::string& name) {
    const std::string value = environment(name);
    return value.starts_with("~/") ? environment("HOME") + value.substr(1) : value;
}

fs::path cache_folder() {
    if (fs::path cache = folder_variable("HF_HUB_CACHE"); !cache.empty()) {
        return cache;
    }
    const fs::path home = folder_variable("HF_HOME");
    return (home.empty() ? xdg_folder("XDG_CACHE_HOME", ".cache") / "huggingface" : home) / "hub";
}

std::string endpoint() {
    if (const std::string offline = ascii_lower(environment("HF_HUB_OFFLINE"));
        offline == "1" || offline == "on" || offline == "yes" || offline == "true") {
        fail(ErrorCode::unavailable, "HF_HUB_OFFLINE forbids downloads.");
    }
    std::string url = environment("HF_ENDPOINT");
    url.erase(url.find_last_not_of('/') + 1);
    if (!url.empty() && url_origin(url).empty()) {
        fail(ErrorCode::unavailable, "HF_ENDPOINT is not an http:// or https:// address.");
    }
    return url.empty() ? "https://huggingface.co" : url;
}

std::string hex_digest(const EVP_MD* algorithm, std::string_view prefix, const fs::path& file) {
    const std::unique_ptr<EVP_MD_CTX, void (*)(EVP_MD_CTX*)> context(EVP_MD_CTX_new(), EVP_MD_CTX_free);
    EVP_DigestInit(context.get(), algorithm);
    EVP_DigestUpdate(context.get(), prefix.data(), prefix.size());
    FileStream stream(file);
    for (std::string_view bytes = stream.read(); !bytes.empty(); bytes = stream.read()) {
        EVP_DigestUpdate(context.get(), bytes.data(), bytes.size());
    }
    std::array<unsigned char, EVP_MAX_MD_SIZE> digest{};
    unsigned size = 0;
    EVP_DigestFinal(context.get(), digest.data(), &size);
    return fmt::format("{:02x}", fmt::join(std::span(digest).first(size), ""));
}

/// A large file's checksum is its SHA-256, and a small file's is its ID in Git.
bool matches(const fs::path& file, std::string_view checksum) {
    const std::string git_header = fmt::format("blob {}{}", fs::file_size(file), '\0');
    return checksum == (checksum.size() == sha1_digits ? hex_digest(EVP_sha1(), git_header, file)
                                                       : hex_digest(EVP_sha256(), "", file));
}

HttpResponse ask(HttpRequest request) {
    request.bearer_token = trim(environment("HF_TOKEN"));
    return require(send(request));
}

[[noreturn]] void refused(const std::string& url, int status) {
    const bool denied = status == 401 || status == 403;
    fail(ErrorCode::unavailable,
         fmt::format("{} answered HTTP {}{}.", url_origin(url), status,
                     denied ? ": the name is wrong, or the model needs a token in HF_TOKEN" : ""));
}

struct RemoteFile {
    std::string commit;
    std::string checksum;
};

/// Nothing where there is no such file. Both values name files here, so they must be plain hex.
std::optional<RemoteFile> describe(const std::string& url) {
    const HttpResponse response = ask({.url = url, .headers_only = true});
    // This comes with a redirect to storage, whose own answer says nothing of use.
    const std::string_view linked = response.header("x-linked-etag");
    if (linked.empty() && response.status == 404) {
        return std::nullopt;
    }
    if (linked.empty() && !response.ok()) {
        refused(url, response.status);
    }
    const std::string_view etag = linked.empty() ? response.header("etag") : linked;
    RemoteFile file{.commit = std::string(response.header("x-repo-commit")),
                    .checksum = replace_all(replace_all(etag, "W/", ""), "\"", "")};
    if (!is_hex(file.commit, sha1_digits) ||
        !(is_hex(file.checksum, sha1_digits) || is_hex(file.checksum, sha256_digits))) {
        fail(ErrorCode::unavailable, fmt::format("{} does not answer as a model hub.", url_origin(url)));
    }
    return file;
}

void save(const std::string& url, std::string_view file, const fs::path& partial,
          const DownloadProgress& progress) {
    const Descriptor output = open_file(partial, O_WRONLY | O_CREAT | O_TRUNC);
    std::uint64_t done = 0;
    const auto receive = [&](std::string_view bytes, std::uint64_t total) {
        if (std::max(total, done) > max_file_bytes) {
            fail(ErrorCode::limit, fmt::format("{} is larger than 2 GiB.", file));
        }
        write_at(output, bytes, done, partial.native());
        done += bytes.size();
        if (progress) {
            progress(file, done, total);
        }
    };
    if (const HttpResponse response = ask({.url = url, .receive = receive}); !response.ok()) {
        refused(url, response.status);
    }
    if (::fsync(output.get()) != 0) {
        throw Failure(system_error("write", partial.native()));
    }
}

/// The cache holds public files, and may be shared.
void let_all_read(const fs::path& file) {
    fs::permissions(file, fs::perms::group_read | fs::perms::others_read, fs::perm_options::add);
}

void download_blob(const std::string& url, std::string_view file, const fs::path& blob,
                   const DownloadProgress& progress) {
    // One name under the lock, so that the next download overwrites what a killed one left.
    const fs::path partial = blob.parent_path() / "recount.incomplete";
    fs::create_directories(blob.parent_path());
    try {
        save(url, file, partial, progress);
        if (!matches(partial, blob.filename().native())) {
            fail(ErrorCode::unavailable,
                 fmt::format("{} does not match the checksum that the hub states.", file));
        }
        let_all_read(partial);
        fs::rename(partial, blob);
    } catch (...) {
        ::unlink(partial.c_str());
        throw;
    }
}

void link_to_blob(const fs::path& link, const fs::path& blob) {
    fs::create_directories(link.parent_path());
    fs::remove(link);  // Its blob may have been deleted.
    fs::create_symlink(blob.lexically_relative(link.parent_path()), link);
}

}  // namespace

bool is_hub_name(std::string_view name) {
    const auto is_part = [](std::string_view part) {
        return !part.empty() && !part.starts_with('.') && std::ranges::all_of(part, [](char c) {
            return is_ascii_letter(c) || is_digit(c) || c == '-' || c == '_' || c == '.';
        });
    };
    const std::vector<std::string_view> parts = split(name, '/');
    return parts.size() == 2 && std::ranges::all_of(parts, is_part);
}

HubModel::HubModel(std::string name)
    : name_(std::move(name)), folder_(cache_folder() / ("models--" + replace_all(name_, "/", "--"))) {}

std::string HubModel::commit() const {
    const fs::path ref = folder_ / "refs/main";
    std::string text = fs::exists(ref) ? std::string(trim(read_file(ref))) : "";
    return is_hex(text, sha1_digits) ? text : "";
}

std::optional<fs::path> HubModel::snapshot() const {
    const std::string current = commit();
    return current.empty() ? std::nullopt : std::optional(folder_ / "snapshots" / current);
}

bool HubModel::has(std::string_view file) const {
    const auto folder = snapshot();
    return folder && fs::exists(*folder / file);
}

Descriptor HubModel::lock() const {
    const fs::path path = folder_.parent_path() / ".locks" / folder_.filename() / "recount.lock";
    fs::create_directories(path.parent_path());
    Descriptor file = open_file(path, O_RDWR | O_CREAT);
    // A blocking call would not notice Ctrl-C.
    while (::flock(file.get(), LOCK_EX | LOCK_NB) != 0) {
        if (errno != EWOULDBLOCK) {
            throw Failure(system_error("lock", path.native()));
        }
        throw_if_stopped();
        ::poll(nullptr, 0, lock_poll_ms);
    }
    return file;
}

bool HubModel::fetch(std::string_view file, const DownloadProgress& progress) const {
    const Descriptor held = lock();
    if (has(file)) {
        return true;
    }
    const auto url_at = [&](std::string_view revision) {
        return fmt::format("{}/{}/resolve/{}/{}", endpoint(), name_, revision, file);
    };
    // Later files come from the first one's commit, even if the model changes meanwhile.
    const std::string known = commit();
    const std::optional<RemoteFile> remote = describe(url_at(known.empty() ? "main" : known));
    if (!remote) {
        return false;
    }
    const std::string current = known.empty() ? remote->commit : known;
    const fs::path blob = folder_ / "blobs" / remote->checksum;
    if (!fs::exists(blob) || !matches(blob, remote->checksum)) {
        download_blob(url_at(current), file, blob, progress);
    }
    link_to_blob(folder_ / "snapshots" / current / file, blob);
    if (known.empty()) {
        fs::create_directories(folder_ / "refs");
        replace_file(folder_ / "refs/main", current, Durability::synced);
        let_all_read(folder_ / "refs/main");
    }
    return true;
}

std::string file_checksum(const fs::path& file) {
    std::string name = fs::canonical(file).filename();
    return is_hex(name, sha256_digits) ? name : hex_digest(EVP_sha256(), "", file);
}

}  // namespace recount
