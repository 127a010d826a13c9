// Every converter, and the chunker. RECOUNT_FUZZ_EXTENSION says what kind of file the input is taken for.

#include "base/files.hpp"
#include "harness.hpp"

void recount::fuzz::run(std::string_view bytes) {
    static const std::string name = "input." + environment("RECOUNT_FUZZ_EXTENSION");
    check_file(name, bytes);
}
