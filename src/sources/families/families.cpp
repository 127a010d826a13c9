#include <array>

#include "sources/exports/family.hpp"

namespace recount {

// Each is defined in the file or folder of its name.
extern const Family chatgpt_family;
extern const Family claude_code_family;
extern const Family claude_family;
extern const Family codex_family;
extern const Family discord_family;
extern const Family facebook_family;
extern const Family instagram_family;
extern const Family mailbox_family;
extern const Family reddit_family;
extern const Family slack_family;
extern const Family takeout_family;
extern const Family telegram_family;
extern const Family twitter_family;
extern const Family whatsapp_family;

std::span<const Family> all_families() {
    static const std::array families = {
        twitter_family,
        takeout_family,
        instagram_family,
        facebook_family,
        discord_family,
        reddit_family,
        telegram_family,
        whatsapp_family,
        chatgpt_family,
        claude_family,
        claude_code_family,
        codex_family,
        slack_family,
        // Last, as a mailbox may be an export's.
        mailbox_family,
    };
    return families;
}

}  // namespace recount
