#include "store/chunk_texts.hpp"

namespace recount {

std::string text_with_header(Store& store, ChunkId chunk) {
    for (const sql::Row row : store.db().query("SELECT context, text FROM chunks WHERE id = ?", {chunk})) {
        return row.view(0).empty() ? row.text(1) : row.text(0) + "\n" + row.text(1);
    }
    return {};
}

}  // namespace recount
