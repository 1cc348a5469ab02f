#pragma once

#include "optimize/kernel/kernel.h"

namespace weft::ir {

/// Takes out of a verbatim kernel the branches that its uniforms rule out, and changes no other arithmetic. A value
/// that came through such a branch stays hidden from the driver's algebra, as the branch hid it.
void prune_branches(Kernel& kernel);

}  // namespace weft::ir
