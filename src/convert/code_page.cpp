#include "convert/code_page.hpp"

#include "base/decode.hpp"

namespace recount {

std::string code_page_charset(int code_page) {
    if (code_page == 10'000) {
        return "macintosh";
    }
    for (const char* prefix : {"windows-", "cp"}) {
        if (std::string name = prefix + std::to_string(code_page); is_known_charset(name)) {
            return name;
        }
    }
    return "windows-1252";
}

}  // namespace recount
