#include "store/postgres/wire.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include <libpq-fe.h>

#include "base/text.hpp"

namespace recount::postgres {
namespace {

// The server's numbers for its built-in types.
constexpr Oid bytea_type = 17;
constexpr Oid int8_type = 20;
constexpr Oid text_type = 25;
constexpr Oid float8_type = 701;
constexpr Oid numeric_type = 1700;
constexpr Oid bytea_array_type = 1001;
constexpr Oid text_array_type = 1009;
constexpr Oid int8_array_type = 1016;

template <typename Unsigned>
std::string big_endian(Unsigned number) {
    const auto bytes = std::bit_cast<std::array<char, sizeof(Unsigned)>>(std::byteswap(number));
    return {bytes.begin(), bytes.end()};
}

std::int64_t read_signed(std::string_view bytes) {
    std::uint64_t number =
        !bytes.empty() && static_cast<signed char>(bytes.front()) < 0 ? ~std::uint64_t{0} : 0;
    for (const char byte : bytes) {
        number = (number << 8U) | static_cast<unsigned char>(byte);
    }
    return static_cast<std::int64_t>(number);
}

/// What sums are: a count, a weight, a sign and a scale, and then digits to the base 10,000.
long double read_numeric(std::string_view bytes) {
    const auto word = [&](std::size_t at) { return read_signed(bytes.substr(2 * at, 2)); };
    long double number = 0;
    for (std::size_t at = 4; at < bytes.size() / 2; ++at) {
        number += word(at) * std::pow(10'000.0L, word(1) - static_cast<std::int64_t>(at - 4));
    }
    return number != 0 && word(2) != 0 ? -number : number;
}

// The server's text is UTF-8 without NUL, and a file's name need not be. Such a byte is stored as one of the
// last 256 code points, and so is each byte of those code points themselves.
constexpr char32_t first_stand_in = 0x10FF00;

std::string escaped(std::string_view text) {
    std::string result;
    std::size_t copied = 0;
    for (std::size_t at = 0; at < text.size();) {
        if (static_cast<signed char>(text[at]) > 0) {
            ++at;
            continue;
        }
        const std::size_t start = at;
        const char32_t point = next_code_point(text, at);
        const std::string_view bytes = text.substr(start, at - start);
        if (point == 0 || point >= first_stand_in || (point == U'\uFFFD' && bytes != "\uFFFD")) {
            result += text.substr(copied, start - copied);
            for (const char byte : bytes) {
                append_code_point(result, first_stand_in + static_cast<unsigned char>(byte));
            }
            copied = at;
        }
    }
    return result.append(text.substr(copied));
}

std::string unescaped(std::string_view text) {
    std::string result;
    for (std::size_t at = 0; at < text.size();) {
        if (const char32_t point = next_code_point(text, at); point >= first_stand_in) {
            result += static_cast<char>(point - first_stand_in);
        } else {
            append_code_point(result, point);
        }
    }
    return result;
}

struct Encoder {
    Parameter& made;

    void set(char kind, Oid type, std::string bytes) const {
        made.kind = kind;
        made.type = type;
        made.bytes = std::move(bytes);
    }
    void operator()(std::monostate /*null*/) const { set('n', text_type, ""); }
    void operator()(std::int64_t number) const {
        set('i', int8_type, big_endian(static_cast<std::uint64_t>(number)));
    }
    void operator()(double number) const {
        set('r', float8_type, big_endian(std::bit_cast<std::uint64_t>(number)));
    }
    void operator()(std::string_view text) const { set('t', text_type, escaped(text)); }
    void operator()(sql::Blob blob) const { set('b', bytea_type, std::string(blob.bytes)); }
};

}  // namespace

Parameter::Parameter(const sql::Value& value) {
    std::visit(Encoder{*this}, value.held);
}

Parameter Parameter::array_like(const sql::Value& example) {
    Parameter array(example);
    array.bytes.clear();
    // One dimension, no nulls, the type of its elements, their number, and the index of the first.
    for (const std::uint32_t word : {1U, 0U, array.type, 0U, 1U}) {
        array.bytes += big_endian(word);
    }
    const Oid of_bytes = array.type == text_type ? text_array_type : bytea_array_type;
    array.type = array.type == int8_type ? int8_array_type : of_bytes;
    array.kind = static_cast<char>(array.kind - 'a' + 'A');
    return array;
}

void Parameter::append(const sql::Value& element) {
    constexpr std::size_t count_offset = 12;
    const Parameter one(element);
    bytes.append(big_endian(static_cast<std::uint32_t>(one.bytes.size()))).append(one.bytes);
    bytes.replace(count_offset, sizeof(elements_), big_endian(++elements_));
}

std::vector<Parameter> parameters_of(std::span<const sql::Value> values) {
    return {values.begin(), values.end()};
}

Answer::Answer(pg_result* owned) : result_(owned, PQclear) {}

std::int64_t Answer::changed_rows() const {
    return parse_integer(PQcmdTuples(result_.get())).value_or(0);
}

bool Answer::next() {
    return ++row_ < PQntuples(result_.get());
}

bool Answer::is_null(int column) const {
    return PQgetisnull(result_.get(), row_, column) != 0;
}

std::string_view Answer::bytes_of(int column) const {
    return {PQgetvalue(result_.get(), row_, column),
            static_cast<std::size_t>(PQgetlength(result_.get(), row_, column))};
}

std::int64_t Answer::integer(int column) const {
    switch (PQftype(result_.get(), column)) {
        case numeric_type:
            return std::llround(read_numeric(bytes_of(column)));
        case float8_type:
            return static_cast<std::int64_t>(std::bit_cast<double>(read_signed(bytes_of(column))));
        case text_type:
            return parse_integer(bytes_of(column)).value_or(0);
        default:
            return read_signed(bytes_of(column));
    }
}

double Answer::real(int column) const {
    switch (PQftype(result_.get(), column)) {
        case numeric_type:
            return static_cast<double>(read_numeric(bytes_of(column)));
        case float8_type:
            return std::bit_cast<double>(read_signed(bytes_of(column)));
        default:
            return static_cast<double>(integer(column));
    }
}

std::string_view Answer::view(int column) const {
    const Oid type = PQftype(result_.get(), column);
    const std::string_view bytes = bytes_of(column);
    if (bytes.empty() || type == bytea_type || (type == text_type && !bytes.contains('\xF4'))) {
        return bytes;
    }
    made_.resize(static_cast<std::size_t>(PQnfields(result_.get())));
    std::string& made = made_.at(static_cast<std::size_t>(column));
    // An earlier view of the same value must stay valid.
    if (std::string text = type == text_type ? unescaped(bytes) : std::to_string(integer(column));
        text != made) {
        made = std::move(text);
    }
    return made;
}

}  // namespace recount::postgres
