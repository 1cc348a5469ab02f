#pragma once

#include "optimize/kernel/kernel.h"

/// Questions that ranges cannot answer. These run a kernel on the processor for a few hundred seeded pixels: flat
/// greys, flat colours and noise. So they are estimates, and they give the cautious answer if the kernel cannot be run.
namespace weft::ir {

/// Estimates whether an output often lies exactly between two of an integer format's `steps`.
///
/// A last-bit difference changes a stored byte only where the value is that near to a tie. For most arithmetic this
/// happens by chance, to about one pixel in ten thousand. But bytes times 0.5 are on a tie half of the time, and so
/// is a whole flat area.
bool lands_on_ties(const Kernel& kernel, std::size_t location, double steps);

/// Estimates whether moving each operation's last bit changes many pixels visibly, as it does for a hash.
bool magnifies_rounding(const Kernel& kernel);

}  // namespace weft::ir
