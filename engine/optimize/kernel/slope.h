#pragma once

#include "optimize/kernel/kernel.h"

namespace weft::ir {

/// A bound on how many times larger a small error in a texture can be in the kernel's results. It is infinite where
/// the texture decides a branch, a step or where to read.
double slope_of(const Kernel& kernel, std::uint32_t texture);

}  // namespace weft::ir
