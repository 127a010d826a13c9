#include <bit>
#include <map>
#include <optional>
#include <string>
#include <utility>

#include "base/decode.hpp"
#include "base/stop.hpp"
#include "convert/code_page.hpp"
#include "convert/office/biff.hpp"
#include "convert/office/number_format.hpp"
#include "convert/office/readers.hpp"
#include "convert/office/workbook.hpp"

namespace recount::office {
namespace {

using namespace std::string_view_literals;

/// Named as in [MS-XLS].
enum class Record : std::uint16_t {
    formula = 0x0006,
    eof = 0x000A,
    note = 0x001C,
    date_1904 = 0x0022,
    file_pass = 0x002F,
    code_page = 0x0042,
    obj = 0x005D,
    bound_sheet = 0x0085,
    mul_rk = 0x00BD,
    rich_label = 0x00D6,
    xf = 0x00E0,
    merge_cells = 0x00E5,
    sst = 0x00FC,
    label_sst = 0x00FD,
    txo = 0x01B6,
    hlink = 0x01B8,
    number = 0x0203,
    label = 0x0204,
    bool_err = 0x0205,
    string = 0x0207,
    rk = 0x027E,
    format = 0x041E,
    bof = 0x0809,
};

constexpr std::uint16_t biff8 = 0x0600;
constexpr std::uint16_t worksheet_stream = 0x0010;
constexpr std::uint16_t chart_object = 5;
constexpr std::uint16_t picture_object = 8;
constexpr std::uint16_t note_object = 25;

/// A number packed into 30 bits, with flags for "whole" and "hundredths".
double unpack(std::uint32_t packed) {
    const double value = (packed & 2U) != 0 ? static_cast<std::int32_t>(packed) >> 2
                                            : std::bit_cast<double>(std::uint64_t{packed & ~3U} << 32U);
    return (packed & 1U) != 0 ? value / 100 : value;
}

std::string_view truth_or_error(std::uint8_t value, bool is_error) {
    static const std::map<int, std::string_view> errors{{0x00, "#NULL!"},  {0x07, "#DIV/0!"},
                                                        {0x0F, "#VALUE!"}, {0x17, "#REF!"},
                                                        {0x1D, "#NAME?"},  {0x24, "#NUM!"}};
    if (is_error) {
        return errors.contains(value) ? errors.at(value) : "#N/A";
    }
    return value != 0 ? "TRUE" : "FALSE";
}

class Reader {
public:
    Reader(std::string_view workbook, const Limits& limits, Draft& draft)
        : records_(workbook), draft_(draft), budget_(limits, workbook.size()), strings_(limits) {}

    void read() {
        while (records_.next()) {
            const auto type = static_cast<Record>(records_.type());
            if (type == Record::bof) {
                begin();
            } else if (type == Record::eof && depth_ > 0) {
                end();
            } else if (depth_ == 1) {  // Deeper lie charts, with copies of their cells.
                sheet_ ? read_in_sheet(type) : read_global(type);
            }
        }
        if (depth_ > 0 || !sheet_names_.empty()) {
            draft_.warn("The workbook is damaged or incomplete, so rows or sheets may be lost.");
        }
        if (sheet_) {
            sheet_->finish();
        }
    }

private:
    std::uint16_t u16() { return records_.read<std::uint16_t>(); }

    void begin() {
        throw_if_stopped();
        if (u16() != biff8 && records_.offset() == 0) {
            records_.use_charset("windows-1252");
        }
        if (++depth_ == 1 && (records_.offset() > 0 || u16() == worksheet_stream)) {
            // Some programs write wrong offsets, so the next name will do.
            auto name = sheet_names_.extract(records_.offset());
            name =
                name || sheet_names_.empty() ? std::move(name) : sheet_names_.extract(sheet_names_.begin());
            sheet_.emplace(name ? name.mapped() : "", draft_, budget_);
        }
    }

    void end() {
        if (--depth_ == 0 && sheet_) {
            sheet_->finish();
            sheet_.reset();
        }
    }

    void read_global(Record type) {
        if (type == Record::file_pass) {
            fail_as_encrypted();
        } else if (type == Record::code_page && !records_.has_unicode()) {
            records_.use_charset(code_page_charset(u16()));
        } else if (type == Record::date_1904) {
            formats_.count_from_1904(u16() != 0);
        } else if (type == Record::format) {
            const int id = u16();
            formats_.define(id,
                            records_.text(records_.has_unicode() ? u16() : records_.read<std::uint8_t>()));
        } else if (type == Record::xf) {
            records_.skip(2);
            formats_.add_style(u16());
        } else if (type == Record::bound_sheet) {
            const auto offset = records_.read<std::uint32_t>();
            records_.skip(2);
            sheet_names_.emplace(offset, records_.text(records_.read<std::uint8_t>()));
        } else if (type == Record::sst && records_.has_unicode()) {
            for (records_.skip(8); !records_.at_end();) {
                strings_.add(records_.text(u16()));
            }
        }
    }

    void read_in_sheet(Record type) {
        switch (type) {
            case Record::label_sst:
            case Record::label:
            case Record::rich_label:
            case Record::number:
            case Record::rk:
            case Record::mul_rk:
            case Record::bool_err:
            case Record::formula:
                return read_cell(type);
            case Record::string:  // The value of the formula before it.
                return put(records_.text(u16()));
            case Record::merge_cells:
                return read_merges();
            case Record::hlink:
                return read_link();
            case Record::obj:
                return read_object();
            case Record::txo:
                return read_object_text();
            case Record::note:
                return read_note();
            default:
                return;
        }
    }

    void put(std::string_view text) { sheet_->put(row_, column_, text); }

    void read_cell(Record type) {
        row_ = u16();
        column_ = u16();
        if (type == Record::rk || type == Record::mul_rk) {
            for (; records_.rest().size() >= 6; ++column_) {
                const std::size_t style = u16();
                put(formats_.show(unpack(records_.read<std::uint32_t>()), style));
            }
            return;
        }
        const std::size_t style = u16();
        const std::string_view value = records_.rest();
        const auto byte = [&](std::size_t at) { return little_endian<std::uint8_t>(value, at); };
        if (type == Record::label_sst) {
            put(strings_[records_.read<std::uint32_t>()]);
        } else if (type == Record::label || type == Record::rich_label) {
            put(records_.text(u16()));
        } else if (type == Record::bool_err) {
            put(truth_or_error(byte(0), byte(1) != 0));
        } else if (type == Record::number || slice(value, 6, 2) != "\xFF\xFF") {
            put(formats_.show(records_.read<double>(), style));
        } else if (byte(0) == 1 || byte(0) == 2) {
            put(truth_or_error(byte(2), byte(0) == 2));
        }
    }

    void read_merges() {
        for (records_.skip(2); records_.rest().size() >= 8;) {
            const std::size_t top = u16();
            const std::size_t bottom = u16();
            const std::size_t left = u16();
            const std::size_t right = u16();
            if (bottom >= top && right >= left) {
                sheet_->cells().merge(top, left, {.columns = right - left + 1, .rows = bottom - top + 1});
            }
        }
    }

    void read_link() {
        constexpr auto url_moniker = "\xE0\xC9\xEA\x79\xF9\xBA\xCE\x11\x8C\x82\x00\xAA\x00\x4B\xA9\x0B"sv;
        const std::string_view record = records_.rest();
        if (const std::size_t at = record.find(url_moniker); at != std::string_view::npos) {
            const std::string_view url = slice(record, at + url_moniker.size() + 4);
            std::size_t end = 0;
            while (little_endian<std::uint16_t>(url, end) != 0) {
                end += 2;
            }
            sheet_->cells().link(little_endian<std::uint16_t>(record, 0),
                                 little_endian<std::uint16_t>(record, 4),
                                 decode_text(url.substr(0, end), "UTF-16LE"));
        }
    }

    void read_object() {
        records_.skip(4);
        object_type_ = u16();
        object_ = u16();
        if (object_type_ == picture_object || object_type_ == chart_object) {
            draft_.warn("Pictures and charts are left out.");
        }
    }

    void read_object_text() {
        records_.skip(10);
        const std::size_t length = u16();
        records_.skip(records_.rest().size());
        std::string text = records_.text(length);
        if (object_type_ == note_object) {
            note_texts_[object_] = std::move(text);
        } else {
            sheet_->add({paragraph(text)});
        }
    }

    void read_note() {
        const std::size_t row = u16();
        const std::size_t column = u16();
        if (!records_.has_unicode()) {
            sheet_->add_comment(row, column, comment("", {}, {paragraph(records_.text(u16()))}));
            return;
        }
        records_.skip(2);
        if (const auto text = note_texts_.extract(u16())) {
            sheet_->add_comment(row, column, comment(records_.text(u16()), {}, {paragraph(text.mapped())}));
        }
    }

    BiffReader records_;
    Draft& draft_;
    Budget budget_;
    SharedStrings strings_;
    CellFormats formats_;
    std::multimap<std::size_t, std::string> sheet_names_;  ///< By offset, until their sheets begin.
    std::optional<Worksheet> sheet_;
    int depth_ = 0;
    std::size_t row_ = 0;
    std::size_t column_ = 0;
    std::uint16_t object_type_ = 0;
    std::uint16_t object_ = 0;
    std::map<std::uint16_t, std::string> note_texts_;
};

}  // namespace

void read_xls(std::string_view workbook, const ConvertOptions& options, Draft& draft) {
    if (little_endian<std::uint16_t>(workbook, 0) != std::to_underlying(Record::bof)) {
        fail(ErrorCode::bad_input, "The workbook is damaged: it does not begin as one.",
             "Download or save it again.");
    }
    Reader(workbook, options.limits, draft).read();
}

}  // namespace recount::office
