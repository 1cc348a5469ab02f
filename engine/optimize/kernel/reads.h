#pragma once

#include "optimize/kernel/grid.h"

namespace weft::ir {

/// Reads says what is true of all of a kernel's reads of one texture. If there are none, every claim is true.
struct Reads {
    bool any = false;
    /// Some read goes through the texture's filter.
    bool filtered = false;
    /// Each of those is at the centre of a texel.
    bool on_centres = true;
    /// Each is of the texel that lies under the pixel.
    bool own_pixel = true;
    /// A derivative is taken of what one gives.
    bool differentiated = false;

    bool operator==(const Reads&) const = default;
};

/// Gives an entry for each of the kernel's textures.
std::vector<Reads> find_reads(const Kernel& kernel);

}  // namespace weft::ir
