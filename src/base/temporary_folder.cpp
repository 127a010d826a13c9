#include "base/temporary_folder.hpp"

#include <cstdlib>

#include "base/error.hpp"

namespace recount {

namespace fs = std::filesystem;

TemporaryFolder::TemporaryFolder() {
    std::string name = fs::absolute(fs::temp_directory_path() / "recount-XXXXXX");
    if (::mkdtemp(name.data()) == nullptr) {
        throw Failure(system_error("create", name));
    }
    path_ = name;
}

TemporaryFolder::~TemporaryFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
}

}  // namespace recount
