#include "sources/skip_rules.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include "base/text.hpp"
#include "sources/archive.hpp"

namespace recount {
namespace {

constexpr std::string_view key_reason = "It is a key file, and secrets are not indexed.";

/// Names that are passed over wherever they lie, in any letter case.
struct BuiltInRule {
    PatternList names;
    std::string_view reason;
};

PatternList names(std::string_view comma_separated) {
    return PatternList(replace_all(comma_separated, ", ", "\n"));
}

std::string_view built_in_reason(const std::string& name, bool is_folder) {
    static const std::array rules{
        BuiltInRule{names(".git, .hg/, .svn/, .bzr/, .jj/"), "It is version control data."},
        BuiltInRule{names("node_modules/, bower_components/, .venv/, site-packages/, .tox/, .nox/"),
                    "It belongs to installed packages."},
        BuiltInRule{names(".cache/, __pycache__/, .mypy_cache/, .pytest_cache/, .ruff_cache/, .gradle/, "
                          ".ipynb_checkpoints/"),
                    "It is a tool's cache."},
        BuiltInRule{
            names(".ds_store, ._*, __macosx/, .localized, icon[\r], .spotlight-v100/, .fseventsd/, "
                  ".trash/, .trashes/, .trash-*/, thumbs.db, ehthumbs.db, desktop.ini, $recycle.bin/, "
                  "*:zone.identifier, system volume information/, lost+found/"),
            "It is system litter."},
        BuiltInRule{names("~$*, .~lock.*#, .*.sw[a-px], *.swp, *.kate-swp, *~, .#*, \\#*#, !*/"),
                    "It is an editor's lock, swap or backup file."},
        BuiltInRule{names(".env, .env[._-]*, .envrc, *.env, !*.example, !*.sample, !*.template, !*.dist, "
                          "!example.env, !sample.env, !*/, .env/"),
                    "It is a .env file, and secrets are not indexed."},
        BuiltInRule{
            names("id_rsa, id_dsa, id_ecdsa, id_ecdsa_sk, id_ed25519, id_ed25519_sk, *.pem, *.p8, *.p12, "
                  "*.pfx, *.ppk, *.jks, *.keystore, *.kdbx, master.key, .netrc, .pgpass, .htpasswd, "
                  ".git-credentials, .npmrc, .pypirc, !*/"),
            key_reason},
        BuiltInRule{names(".ssh/, .gnupg/, .aws/"),
                    "It is a folder of key files, and secrets are not indexed."},
    };
    const std::array path{ascii_lower(name)};
    const auto* rule = std::ranges::find_if(
        rules, [&](const BuiltInRule& candidate) { return candidate.names.selects(path, is_folder); });
    return rule == rules.end() ? std::string_view() : rule->reason;
}

/// A shell completes a folder's name as "./drafts/".
PatternList user_patterns(const std::vector<std::string>& globs) {
    std::string lines;
    for (const std::string& glob : globs) {
        lines += glob.starts_with("./") ? glob.substr(1) : glob;
        lines += '\n';
    }
    return PatternList(lines);
}

std::vector<std::string> path_steps(std::string_view path) {
    const std::vector<std::string_view> steps = split(path, '/');
    return {steps.begin(), steps.end()};
}

bool is_private_key_header(std::string_view line) {
    line = trim(line);
    return line.starts_with("-----BEGIN ") &&
           (line.ends_with("PRIVATE KEY-----") || line.ends_with("PRIVATE KEY BLOCK-----"));
}

/// Only a file that is a key from its first line counts: a note that quotes one is still a note.
bool is_private_key(std::string_view head) {
    if (head.starts_with("-----BEGIN ") || head.starts_with("Bag Attributes")) {
        return std::ranges::any_of(split(head, '\n'), is_private_key_header);
    }
    if (head.starts_with('{')) {  // A cloud service account.
        return head.contains(R"("private_key": "-----BEGIN )") ||
               head.contains(R"("private_key":"-----BEGIN )");
    }
    return head.starts_with("PuTTY-User-Key-File-") || head.starts_with("AGE-SECRET-KEY-1") ||
           (head.starts_with("# created: ") && head.contains("\nAGE-SECRET-KEY-1"));
}

}  // namespace

struct SkipRules::Patterns {
    PatternList include;
    PatternList exclude;
};

SkipRules::SkipRules(const Globs& globs)
    : patterns_(std::make_shared<const Patterns>(user_patterns(globs.include), user_patterns(globs.exclude))),
      included_by_default_(patterns_->include.empty()) {}

std::string SkipRules::reason_for(std::string_view relative_path) const {
    const std::vector<std::string> steps = path_steps(relative_path);
    std::string reason;
    for (std::size_t count = 1; count <= steps.size() && reason.empty(); ++count) {
        reason = reason_for_entry(Steps(steps).first(count), count < steps.size());
    }
    return reason;
}

std::string SkipRules::reason_for_entry(Steps path, bool is_folder) const {
    if (const std::string_view reason = built_in_reason(path.back(), is_folder); !reason.empty()) {
        return std::string(reason);
    }
    if (const Pattern* match = patterns_->exclude.last_match(path, is_folder); match && !match->negated) {
        return "It matches `--exclude " + match->text + "`.";
    }
    // An archive is opened as a folder is entered: what is wanted may lie inside.
    if (!is_folder && !is_included(path) && !has_archive_name(path.back())) {
        return "It matches no `--include` pattern.";
    }
    return {};
}

SkipRules SkipRules::inside(std::string_view archive_path) const {
    SkipRules rules = *this;
    rules.included_by_default_ = is_included(path_steps(archive_path));
    return rules;
}

bool SkipRules::is_included(Steps path) const {
    for (std::size_t count = path.size(); count > 0; --count) {
        if (const Pattern* match = patterns_->include.last_match(path.first(count), count < path.size())) {
            return !match->negated;
        }
    }
    return included_by_default_;
}

std::string skip_reason_for_content(std::string_view head, std::string_view name) {
    const bool named_as_key = file_extension(name) == "key" && !head.starts_with("PK\3\4");
    head.remove_prefix(head.starts_with("\xEF\xBB\xBF") ? 3 : 0);
    return std::string(named_as_key || is_private_key(trim(head)) ? key_reason : "");
}

}  // namespace recount
