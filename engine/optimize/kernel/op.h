#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "shader/shader.h"

namespace weft::ir {

/// What a node computes. Each gives one scalar, save for a texture, a read of one, and a loop.
// clang-format off
enum class Op : std::uint8_t {
    // These have no operands. A Node's `index` says which one it is.
    constant, undefined, parameter, texcoord, frag_coord, input, texture,

    negate, add, subtract, multiply, divide, remainder,
    bit_not, bit_and, bit_or, bit_xor, shift_left, shift_right,
    logical_not, equal, not_equal, less, less_equal, is_nan, is_inf,
    convert, reinterpret,

    abs, sign, floor, ceil, trunc, round, round_even, fract, mod, min, max, clamp, mix, step, smoothstep, fma,
    sqrt, inverse_sqrt, pow, exp, exp2, log, log2, radians, degrees,
    sin, cos, tan, asin, acos, atan, atan2, sinh, cosh, tanh, asinh, acosh, atanh,
    dot2, dot3, dot4,

    // What storing does. The second operand is the number of steps, or of low bits that are lost.
    round_unorm, truncate_bits, round_bits,
    // Its operand, which is at most 1. The driver cannot reassociate arithmetic across it.
    fence,
    // The same for an operand from 0 to 1, at no cost on a GPU.
    saturate,

    select,  // A condition, then the values for true and false.
    lookup,  // An index, then the table.
    dfdx, dfdy, fwidth,

    // A texture and two coordinates come first. `channel` takes a number from what these give.
    sample, sample_offset, sample_mipmap, sample_bias, sample_lod, sample_grad, sample_shadow, fetch, gather,
    // The same with three coordinates, for cube maps and 3D textures.
    sample3, sample3_mipmap, sample3_lod, fetch3,
    channel,

    // See Code::loop.
    carried, loop, loop_result
};
// clang-format on

struct OpInfo {
    Op op;
    /// `$0` stands for the first operand, and `$T` for the result's type. Empty where the writer has a case of its own.
    std::string_view glsl;
    /// About how many additions it takes as long as. The cost model prices reads.
    int cost = 1;
    /// Its value, where the operands are floats.
    float (*fold)(const float* x) = nullptr;
};

const OpInfo& info(Op op);

inline bool is_leaf(Op op) { return op <= Op::texture; }
inline bool is_read(Op op) { return op >= Op::sample && op <= Op::fetch3; }
/// Whether it looks at the neighbouring pixels' operands.
inline bool takes_derivatives(Op op) {
    return (op >= Op::dfdx && op <= Op::fwidth) || op == Op::sample_mipmap || op == Op::sample_bias ||
           op == Op::sample3_mipmap;
}

/// A number as a variable of that type would hold it.
double narrow(double value, ScalarType type);

/// What an operation gives in 32-bit arithmetic. Nothing if that is not finite, or GLSL leaves it to the driver.
std::optional<double> fold(Op op, ScalarType result, ScalarType operand, std::span<const double> operands);

}  // namespace weft::ir
