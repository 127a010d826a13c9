#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "domain/material.hpp"
#include "store/store.hpp"

namespace recount {

/// What was forgotten, as one run knows it. Each look-up gives the ID of the forgotten document, or nothing.
/// Usable from several threads.
class Tombstones {
public:
    explicit Tombstones(Store& store);

    [[nodiscard]] std::string of_file(std::string_view source) const;
    [[nodiscard]] std::string of_record(std::string_view family, std::string_view record_id) const;
    [[nodiscard]] std::string of_bytes(const Digest& hash) const;
    [[nodiscard]] std::string of_message(std::int64_t key) const;

private:
    [[nodiscard]] std::string find(const std::string& mark) const;

    std::map<std::string, std::string> documents_by_mark_;
};

/// What is recorded in place of a material that would give a forgotten document. It has no path or name.
[[nodiscard]] Material stand_in_for(std::string_view document_id);

/// The forgotten documents that have this ID, or that were this file or were in it.
[[nodiscard]] std::vector<std::string> find_forgotten(Store& store, std::string_view document_id);

// All of these run in the caller's transaction.

/// Gives the document its tombstone and makes its erasure due. `source` is for one that has no row yet.
void bury(Store& store, std::string_view document_id, std::string_view source);
/// Makes its tombstone turn away this picture of its too.
void bury_picture(Store& store, std::string_view document_id, std::string_view source, const Digest& hash);
/// Notes that the document was in this file, so that the file's path can name it.
void note_container(Store& store, std::string_view document_id, std::string_view source);
/// Lets the next ingest read it again.
void lift_tombstone(Store& store, std::string_view document_id);

}  // namespace recount
