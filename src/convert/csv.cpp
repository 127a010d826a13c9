#include <fmt/format.h>

#include "convert/csv_reader.hpp"
#include "convert/formats.hpp"
#include "convert/sheet.hpp"
#include "convert/text_input.hpp"

namespace recount {
namespace {

Match recognise_csv(const Probe& probe) {
    // Many programs export text as ".xls". A real workbook is taken by a converter earlier in the list.
    const bool is_table = probe.extension == "csv" || probe.extension == "tsv" || probe.extension == "tab" ||
                          probe.extension == "xls";
    return is_table ? Match::by_name : Match::none;
}

void convert_csv(const Input& input, Draft& draft) {
    TextInput text(input, draft);
    CsvReader reader(text.stream(), input.options.limits.record_bytes);
    Sheet sheet(draft);
    std::size_t last_line = 0;
    // The sheet sees no empty rows: in these files they are strays, and seldom part two tables.
    for (std::vector<std::string> cells; reader.next(cells); last_line = reader.line()) {
        sheet.row(cells);
    }
    sheet.finish();
    if (reader.ended_in_quotes()) {
        draft.warn(fmt::format("A quote in the row on line {} is never closed, so all after it is one cell.",
                               last_line));
    }
    text.check_charset();
}

}  // namespace

const Converter csv_converter{.name = "csv", .recognise = recognise_csv, .convert = convert_csv};

}  // namespace recount
