#pragma once

#include "convert/converter.hpp"

namespace recount {

extern const Converter pdf_converter;

}  // namespace recount
