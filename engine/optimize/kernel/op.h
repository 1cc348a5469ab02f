#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "shader/shader.h"

namespace weft::ir {

/// An Op is what a node computes. Each gives one scalar, except for a texture, a read of one, and a loop.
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
    dot2, dot3, dot4, length2, length3, length4,

    // These imitate a store. The second operand is the number of steps, or of low bits that are lost.
    round_unorm, truncate_bits, round_bits,
    // These give their first operand, but the driver cannot regroup arithmetic across them. The operand of `fence` is
    // at most 1, and that of `saturate` from 0 to 1. `opaque` takes any number, and then a uniform that is 0.
    fence, saturate, opaque,

    select,  // Its operands are a condition, then the values for true and false.
    lookup,  // Its operands are an index, then the table.
    dfdx, dfdy, fwidth,

    // A texture and two coordinates come first. `channel` takes one number from what these give.
    sample, sample_offset, sample_mipmap, sample_bias, sample_lod, sample_grad, sample_shadow, fetch, gather,
    // These take three coordinates, for cube maps and 3D textures.
    sample3, sample3_mipmap, sample3_lod, fetch3,
    channel,

    // See Code::new_loop.
    carried, loop, loop_result
};
// clang-format on

enum class OpKind : std::uint8_t {
    leaf,
    arithmetic,  ///< The result depends on the operands alone, so constant operands give a constant.
    choice,
    derivative,
    read,
    channel,
    loop
};

struct OpInfo {
    std::string_view name;
    OpKind kind = OpKind::arithmetic;
    /// `$0` stands for the first operand, and `$T` for the result's type. It is empty where the writer has a case.
    std::string_view glsl;
    /// This is about how many additions it takes as long as. The cost model prices reads.
    int cost = 1;
    /// This gives its value where the operands are floats. It is null if only the driver can tell.
    float (*compute)(const float* x) = nullptr;
};

OpInfo info(Op op);

inline bool is_leaf(Op op) { return info(op).kind == OpKind::leaf; }
inline bool is_read(Op op) { return info(op).kind == OpKind::read; }
inline bool is_varying(Op op) { return op == Op::texcoord || op == Op::input; }
/// Tells whether the operation can be linear in a varying. Mesa 25 may then do it in the vertex shader, and
/// interpolate the result, which rounds otherwise. It does so only if the varying has no other kind of use.
inline bool may_move_to_vertices(Op op) {
    return op == Op::negate || op == Op::add || op == Op::subtract || op == Op::multiply || op == Op::divide ||
           op == Op::fma || op == Op::mix || op == Op::radians || op == Op::degrees || op == Op::dot2 ||
           op == Op::dot3 || op == Op::dot4;
}
inline bool is_dot(Op op) { return op == Op::dot2 || op == Op::dot3 || op == Op::dot4; }

/// Tells whether the operation looks at the neighbouring pixels' operands.
inline bool takes_derivatives(Op op) {
    return info(op).kind == OpKind::derivative || op == Op::sample_mipmap || op == Op::sample_bias ||
           op == Op::sample3_mipmap;
}

/// Gives a number as a variable of that type would hold it.
double narrow(double value, ScalarType type);

/// Does an arithmetic operation in 32 bits. It gives nothing where only the driver can tell the result.
std::optional<double> compute(Op op, ScalarType result, ScalarType operand, std::span<const double> operands);

}  // namespace weft::ir
