#include "store/absence.hpp"

#include <fmt/format.h>

#include "base/error.hpp"

namespace recount {

std::string absence_note(const Store& store) {
    return fmt::format("There is no store at {} yet. Run `recount ingest PATH` first.", store.name());
}

void require_store(const Store& store) {
    if (!store.exists()) {
        fail(ErrorCode::not_found, absence_note(store));
    }
}

}  // namespace recount
