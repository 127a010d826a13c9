#pragma once

#include <string>

#include "convert/xml.hpp"

namespace recount::office {

// Equations become LaTeX between dollar signs, on one line. Letters and symbols stay as they are: π, not \pi.

/// Of an `oMath` element, which Word and PowerPoint write.
[[nodiscard]] std::string office_equation(const xml::Node& math);
/// Of a MathML `math` element, which OpenDocument uses.
[[nodiscard]] std::string mathml_equation(const xml::Node& math);

}  // namespace recount::office
