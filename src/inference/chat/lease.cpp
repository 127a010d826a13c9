#include "inference/chat/lease.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>

#include "base/hash.hpp"
#include "inference/http.hpp"

namespace recount {

std::string lane_name(const Backend& backend) {
    return hash_fields({url_origin(backend.base_url), backend.model, backend.name}).abbreviated(12);
}

std::optional<Descriptor> try_lease(const Backend& backend) {
    const std::string named = environment("RECOUNT_LLM_LEASE_PATH");
    const std::filesystem::path folder = named.empty()
                                             ? xdg_folder("XDG_CACHE_HOME", ".cache") / "recount/leases"
                                             : std::filesystem::path(named);
    std::filesystem::create_directories(folder);
    const std::string name = lane_name(backend);
    for (std::size_t slot = 0; slot < backend.parallel_extractions; ++slot) {
        Descriptor file = open_file(folder / fmt::format("{}.{}", name, slot), O_RDWR | O_CREAT);
        if (::flock(file.get(), LOCK_EX | LOCK_NB) == 0) {
            return file;
        }
    }
    return std::nullopt;
}

}  // namespace recount
