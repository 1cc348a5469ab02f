#pragma once

#include "graph/codes.h"

namespace weft::code {

inline constexpr DiagnosticCode too_few_elements{"too-few-elements"};

}  // namespace weft::code
