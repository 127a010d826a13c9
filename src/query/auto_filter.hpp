#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "entities/spelling.hpp"
#include "store/facets.hpp"

namespace recount {

/// The values of one field that a query names.
struct NamedFilter {
    std::string key;
    std::string name;
    std::vector<std::string> values;  ///< Alternatives, as `--where` takes them.
};

/// Finds the stored values of metadata that a query names, by their words alone.
class AutoFilter {
public:
    /// A field that `given` names is left to it.
    AutoFilter(Store& store, const Filter& given);

    /// In the order of the query. The longest run of words wins, and each run is for one field.
    [[nodiscard]] std::vector<NamedFilter> read(std::string_view query) const;

private:
    struct Candidate {
        std::size_t facet = 0;  ///< A lower one wins.
        std::string value;
        Spelling spelling;
        bool is_shortened = false;  ///< It is listed without a last word such as "Holdings".
    };
    class Reading;

    std::vector<Facet> facets_;
    std::multimap<std::string, Candidate, std::less<>> by_lemma_;
};

}  // namespace recount
