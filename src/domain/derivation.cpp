#include "domain/derivation.hpp"

#include "base/text.hpp"

namespace recount {

std::string describe(const Derivation& derivation) {
    const std::string kind(derivation.kind == DerivationKind::ocr ? "OCR" : name_of(derivation.kind));
    return replace_all(kind + ": " + std::string(name_of(derivation.mode)), "_", " ") +
           (derivation.by.empty() ? "" : ", by " + one_line(derivation.by));
}

}  // namespace recount
