#pragma once

namespace weft {

enum class Rounding { nearest_even, toward_zero };

/// Whose ways of storing and blending a driver has, where OpenGL leaves them open. A shader can do known ways to the
/// bit.
enum class Arithmetic {
    /// It is taken to store the nearest integer.
    unknown,
    /// It rounds each product of an 8-bit blend, and truncates to rgb10_a2 and r11g11b10f.
    llvmpipe,
    /// It truncates to four bits more than an integer format has, then rounds halves down. A blend takes its source as
    /// it would be stored, and rounds only its result, to the nearest.
    nvidia,
};

/// What the optimiser needs to know of the OpenGL driver. The defaults are llvmpipe's.
struct DriverTraits {
    /// It runs on the CPU, where filtering and branches are dear and memory traffic is less so.
    bool software = true;
    /// How many samplers one fragment shader may have.
    int samplers = 32;
    /// How it stores a float in a 16-bit target.
    Rounding half_rounding = Rounding::toward_zero;
    Arithmetic arithmetic = Arithmetic::llvmpipe;
};

}  // namespace weft
