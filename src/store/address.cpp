#include "store/address.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/hash.hpp"
#include "base/text.hpp"
#include "store/postgres/url.hpp"

namespace recount {
namespace {

namespace fs = std::filesystem;

/// Empty where `given` is no URL.
std::string scheme_of(std::string_view given) {
    const std::string_view scheme = given.substr(0, given.find("://"));
    return scheme == given || scheme.contains('/') ? "" : std::string(scheme);
}

/// Taken for a folder, it would put the password into a path, and so into messages.
bool is_mistyped_url(std::string_view given) {
    const std::string squeezed = replace_all(ascii_lower(given), " ", "");
    const std::string_view start = given.substr(0, given.find('/'));
    return squeezed.contains("password=") || squeezed.starts_with("postgresql:") ||
           squeezed.starts_with("postgres:") || (start.contains('@') && start.find(':') < start.find('@'));
}

/// With libpq's variables, one URL can name several stores.
std::string identity_of(const std::string& name) {
    std::string identity = name;
    for (const char* variable : {"PGHOST", "PGHOSTADDR", "PGPORT", "PGDATABASE", "PGUSER", "PGSERVICE"}) {
        identity.append("\n").append(environment(variable));
    }
    return identity;
}

fs::path folder_at(const fs::path& given) {
    const fs::path folder = fs::weakly_canonical(fs::absolute(given));
    if (fs::exists(folder) && !fs::is_directory(folder)) {
        fail(ErrorCode::usage, fmt::format("A store is a folder, and {} is a file.", folder.string()));
    }
    return folder.has_filename() ? folder : folder.parent_path();
}

}  // namespace

StoreAddress StoreAddress::parse(const std::string& given) {
    const std::string scheme = scheme_of(given);
    std::error_code unreadable;
    const bool is_there = fs::is_directory(given, unreadable);
    if (scheme.empty() && (is_there || !is_mistyped_url(given))) {
        // No shell expands the tilde of --store=~/notes, nor of a variable in an agent's settings.
        const std::string home = environment("HOME");
        return folder_at(given.starts_with("~/") && !is_there && !home.empty() ? home + given.substr(1)
                                                                               : given);
    }
    if (ascii_lower(trim(scheme)) != "postgresql" && ascii_lower(trim(scheme)) != "postgres") {
        fail(ErrorCode::usage, "A store is a folder, or a URL that starts with postgresql://.",
             scheme.empty() ? "Put ./ before a new folder whose name looks like an address." : "");
    }
    constexpr std::size_t hash_length = 16;
    StoreAddress address;
    address.url_ = "postgresql" + std::string(trim(std::string_view(given).substr(scheme.size())));
    address.name_ = postgres::public_name(address.url_);
    address.folder_ = xdg_folder("XDG_STATE_HOME", ".local/state") / "recount" /
                      sha256(identity_of(address.name_)).abbreviated(hash_length);
    return address;
}

fs::path StoreAddress::settings_file() const {
    return url_.empty() ? folder_ / "recount.yaml" : fs::path();
}

}  // namespace recount
