#pragma once

#include "optimize/lift/evaluate.h"
#include "plan/step.h"

namespace weft::ir {

/// The numbers that a call gives a uniform. Nothing if it gives none, as for one that the shader never uses.
Refs uniform_of(Code& code, const DrawCall& call, const Port& port);

}  // namespace weft::ir
