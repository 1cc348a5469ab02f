#pragma once

namespace weft {

enum class Rounding { nearest_even, toward_zero };

/// What the optimiser needs to know of the OpenGL driver. The defaults are llvmpipe's.
struct DriverTraits {
    /// It runs on the CPU, where filtering and branches are dear and memory traffic is less so.
    bool software = true;
    /// How many samplers one fragment shader may have.
    int samplers = 32;
    /// How it stores a float in a 16-bit target.
    Rounding half_rounding = Rounding::toward_zero;
    /// It is known to round each product of an 8-bit blend, and to truncate to rgb10_a2 and r11g11b10f, as llvmpipe
    /// does. A shader can then do these to the bit.
    bool rounds_as_llvmpipe = true;
};

}  // namespace weft
