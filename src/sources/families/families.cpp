#include <array>

#include "sources/exports/family.hpp"

namespace recount {

// Each is defined in the file or folder of its name.
extern const Family mailbox_family;
extern const Family takeout_family;
extern const Family twitter_family;

std::span<const Family> all_families() {
    static const std::array families = {
        twitter_family,
        takeout_family,
        // Last, as a mailbox may be an export's.
        mailbox_family,
    };
    return families;
}

}  // namespace recount
