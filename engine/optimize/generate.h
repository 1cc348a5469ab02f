#pragma once

#include "optimize/workspace.h"

namespace weft {

/// Gives each call with a Fragment a real shader again: its kernel's if that is needed or worth compiling, or else
/// the author's. Kernels that differ only in their numbers share a program, unless one each is worth compiling.
void generate(Workspace& workspace);

}  // namespace weft
