#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace recount::office {

/// One of Excel's number formats. Dates and times come out in ISO order whatever the format's own. Numbers
/// keep its decimals, leading zeros, percent sign and units, but have no thousands separators.
class NumberFormat {
public:
    /// "General".
    NumberFormat() = default;
    explicit NumberFormat(std::string_view code);

    [[nodiscard]] std::string show(double value, bool counts_from_1904) const;

private:
    enum class Kind : std::uint8_t { general, fixed, moment, duration };

    void read_digits(std::string_view pattern);
    [[nodiscard]] std::string show_fixed(double value) const;
    [[nodiscard]] std::string show_moment(double days, bool counts_from_1904) const;

    Kind kind_ = Kind::general;
    std::string prefix_;
    std::string suffix_;
    std::string whole_;  ///< The places before the point, with any text between them, as in "000-0000".
    int min_decimals_ = 0;
    int max_decimals_ = 0;
    double scale_ = 1;
    bool has_date_ = false;
    bool has_time_ = false;
    bool has_seconds_ = false;
};

/// The formats of a workbook's cell styles.
class CellFormats {
public:
    void define(int id, std::string_view code) { formats_.insert_or_assign(id, NumberFormat(code)); }
    /// The next style uses the format with this ID, which is defined by now or built in.
    void add_style(int id);
    void count_from_1904(bool does) { counts_from_1904_ = does; }

    [[nodiscard]] std::string show(double value, std::size_t style) const;

private:
    std::map<int, NumberFormat> formats_;
    std::vector<const NumberFormat*> styles_;
    bool counts_from_1904_ = false;
};

/// "2024-03-05T00:00:00" as "2024-03-05", and "2024-03-05T09:30:00" as "2024-03-05 09:30".
[[nodiscard]] std::string show_iso_time(std::string_view text);

}  // namespace recount::office
