#include "store/erased_files.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "store/materials.hpp"
#include "store/pictures.hpp"
#include "store/tombstones.hpp"

namespace recount {
namespace {

std::string_view folder_of(std::string_view source) {
    return source.substr(0, source.rfind('/'));
}

bool has_word(std::string_view text, std::string_view word) {
    const auto is_within_word = [&](std::size_t at) {
        return at < text.size() && (is_ascii_letter(text[at]) || is_digit(text[at]));
    };
    for (std::size_t at = text.find(word); at != std::string_view::npos; at = text.find(word, at + 1)) {
        if ((at == 0 || !is_within_word(at - 1)) && !is_within_word(at + word.size())) {
            return true;
        }
    }
    return false;
}

class FileEraser {
public:
    explicit FileEraser(Store& store) : store_(store) {}

    void erase_carrier(const BuriedDocument& document) {
        erased.documents.emplace(document.id, document.id);
        // A file that was deleted has no row, but manifests still have its path.
        const std::string path = document.source.substr(0, document.source.rfind('#'));
        const bool is_file = document.id == file_document_id(document.source);
        const Material carrier = find_carrier(store_, document.source)
                                     .value_or(Material{.source = is_file ? document.source : path});
        note_container(store_, document.id, carrier.source);
        if (erase_if_unused(carrier, document.id) && !is_file) {
            by_file_name_.emplace(Kin(document.family, file_name(carrier.source)), document.id);
            by_folder_name_.emplace(Kin(document.family, file_name(folder_of(carrier.source))), document.id);
        }
    }

    void erase_picture(const BuriedDocument& picture) {
        erase_if_unused(find_material(store_, picture.source).value_or(Material{.source = picture.source}),
                        picture.id);
    }

    /// A document cites only its newest file, but a conversation also comes from that file's neighbours, and
    /// any record from its namesakes in older exports. A row that goes in error is back after the next read.
    void erase_kin() {
        std::vector<std::pair<Material, std::string>> kin;
        each_material(store_, {}, [&](const Material& material) {
            if (material.is_in_export() && material.was_ingested() && material.documents <= 1) {
                if (std::string document = kin_of(material);
                    !document.empty() && !has_picture(store_, material.source)) {
                    kin.emplace_back(material, std::move(document));
                }
            }
            return true;
        });
        for (const auto& [material, document] : kin) {
            erase_if_unused(material, document);
        }
    }

    void erase_reasons() {
        std::vector<std::string> sources;
        for (const sql::Row row :
             store_.db().query("SELECT source, reason FROM materials WHERE reason != ''")) {
            if (erased.is_named_in(row.view(1))) {
                sources.push_back(row.text(0));
            }
        }
        for (const std::string& source : sources) {
            store_.db().run("UPDATE materials SET reason = ?, recipe = '' WHERE source = ?",
                            {erased_reason, source});
        }
    }

    ErasedFiles erased;

private:
    using Kin = std::pair<std::string, std::string>;  ///< A family and a name.

    [[nodiscard]] std::string kin_of(const Material& material) const {
        if (const auto found = by_file_name_.find(Kin(material.family, file_name(material.source)));
            found != by_file_name_.end()) {
            return found->second;
        }
        const auto found = by_folder_name_.find(Kin(material.family, file_name(folder_of(material.source))));
        return found == by_folder_name_.end() ? "" : found->second;
    }

    bool erase_if_unused(const Material& material, const std::string& document) {
        // '$' is the character after '#'.
        if (store_.db().integer(
                "SELECT 1 FROM documents WHERE source = ?1 OR (source > ?1 || '#' AND source < ?1 || '$')"
                " LIMIT 1",
                {material.source}) != 0) {
            return false;
        }
        if (!material.path.empty()) {
            const std::string member = material.member.empty() ? "" : "/" + material.member;
            erased.documents.emplace(material.path + member, document);
            erased.names.emplace(file_name(material.source));
        }
        erase_with_empty_parents(material.source, document);
        return true;
    }

    /// An archive or a folder is often named after the one thing in it.
    void erase_with_empty_parents(std::string_view source, const std::string& document) {
        for (; !source.empty() && !has_materials_in(store_, source); source = folder_of(source)) {
            erased.documents.emplace(source, document);
            if (store_.db().change("DELETE FROM materials WHERE source = ?", {source}) +
                    store_.db().change("DELETE FROM roots WHERE source = ?", {source}) >
                0) {
                note_container(store_, document, source);
            }
            if (!source.contains('/')) {
                break;
            }
        }
    }

    Store& store_;
    std::map<Kin, std::string> by_file_name_;
    std::map<Kin, std::string> by_folder_name_;
};

}  // namespace

bool ErasedFiles::is_named_in(std::string_view reason) const {
    return std::ranges::any_of(
        names, [&](const std::string& name) { return !name.empty() && has_word(reason, name); });
}

std::optional<Material> find_carrier(Store& store, std::string_view document_source) {
    // Both a path and a record's ID can have a '#' of their own.
    for (std::string_view source = document_source;; source = source.substr(0, source.rfind('#'))) {
        if (auto material = find_material(store, source); material || !source.contains('#')) {
            return material;
        }
    }
}

ErasedFiles erase_files(Store& store, std::span<const BuriedDocument> documents,
                        std::span<const BuriedDocument> pictures, std::span<const std::string> speakers) {
    FileEraser eraser(store);
    eraser.erased.names.insert(speakers.begin(), speakers.end());
    for (const BuriedDocument& document : documents) {
        eraser.erase_carrier(document);
    }
    for (const BuriedDocument& picture : pictures) {
        eraser.erase_picture(picture);
    }
    eraser.erase_kin();
    eraser.erase_reasons();
    return std::move(eraser.erased);
}

}  // namespace recount
