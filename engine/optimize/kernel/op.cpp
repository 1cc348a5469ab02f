#include "optimize/kernel/op.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <numbers>

namespace weft::ir {
namespace {

using X = const float*;

constexpr float radians_per_degree = std::numbers::pi_v<float> / 180;

float clamp(float value, float low, float high) { return std::fmin(std::fmax(value, low), high); }

float smoothstep(X x) {
    const float t = clamp((x[2] - x[0]) / (x[1] - x[0]), 0, 1);
    return t * t * (3 - 2 * t);
}

float power(X x) { return x[0] > 0 || (x[0] == 0 && x[1] > 0) ? std::pow(x[0], x[1]) : NAN; }

/// Which way a half goes is up to the driver.
float round_clearly(X x) { return std::abs(x[0] - std::trunc(x[0])) == 0.5F ? NAN : std::round(x[0]); }

float truncate_bits(X x) {
    const int lost = static_cast<int>(x[1]);
    return std::bit_cast<float>(std::bit_cast<std::uint32_t>(x[0]) >> lost << lost);
}

float round_bits(X x) {
    const auto bits = std::bit_cast<std::uint32_t>(x[0]);
    const int lost = static_cast<int>(x[1]);
    return std::bit_cast<float>((bits + (1U << (lost - 1)) - 1 + (bits >> lost & 1)) >> lost << lost);
}

constexpr OpInfo ops[] = {
    {Op::constant, "", 0},
    {Op::undefined, "", 0},
    {Op::parameter, "", 1},
    {Op::texcoord, "", 2},
    {Op::frag_coord, "", 1},
    {Op::input, "", 3},
    {Op::texture, "", 0},

    {Op::negate, "-$0", 1, [](X x) { return -x[0]; }},
    {Op::add, "$0 + $1", 1, [](X x) { return x[0] + x[1]; }},
    {Op::subtract, "$0 - $1", 1, [](X x) { return x[0] - x[1]; }},
    {Op::multiply, "$0 * $1", 1, [](X x) { return x[0] * x[1]; }},
    {Op::divide, "$0 / $1", 5, [](X x) { return x[0] / x[1]; }},
    {Op::remainder, "$0 % $1", 20},
    {Op::bit_not, "~$0"},
    {Op::bit_and, "$0 & $1"},
    {Op::bit_or, "$0 | $1"},
    {Op::bit_xor, "$0 ^ $1"},
    {Op::shift_left, "$0 << $1"},
    {Op::shift_right, "$0 >> $1"},
    {Op::logical_not, "!$0"},
    {Op::equal, "$0 == $1"},
    {Op::not_equal, "$0 != $1"},
    {Op::less, "$0 < $1"},
    {Op::less_equal, "$0 <= $1"},
    {Op::is_nan, "isnan($0)", 1, [](X) { return 0.0F; }},
    {Op::is_inf, "isinf($0)", 2, [](X) { return 0.0F; }},
    {Op::convert, "$T($0)"},
    {Op::reinterpret, "", 0},

    {Op::abs, "abs($0)", 1, [](X x) { return std::abs(x[0]); }},
    {Op::sign, "sign($0)", 3},
    {Op::floor, "floor($0)", 1, [](X x) { return std::floor(x[0]); }},
    {Op::ceil, "ceil($0)", 1, [](X x) { return std::ceil(x[0]); }},
    {Op::trunc, "trunc($0)", 1, [](X x) { return std::trunc(x[0]); }},
    {Op::round, "round($0)", 1, round_clearly},
    {Op::round_even, "roundEven($0)", 1, [](X x) { return std::nearbyint(x[0]); }},
    {Op::fract, "fract($0)", 2, [](X x) { return x[0] - std::floor(x[0]); }},
    {Op::mod, "mod($0, $1)", 8, [](X x) { return x[0] - x[1] * std::floor(x[0] / x[1]); }},
    {Op::min, "min($0, $1)", 1, [](X x) { return std::fmin(x[0], x[1]); }},
    {Op::max, "max($0, $1)", 1, [](X x) { return std::fmax(x[0], x[1]); }},
    {Op::clamp, "clamp($0, $1, $2)", 2, [](X x) { return clamp(x[0], x[1], x[2]); }},
    {Op::mix, "mix($0, $1, $2)", 3, [](X x) { return x[0] * (1 - x[2]) + x[1] * x[2]; }},
    {Op::step, "step($0, $1)", 2, [](X x) { return x[1] < x[0] ? 0.0F : 1.0F; }},
    {Op::smoothstep, "smoothstep($0, $1, $2)", 12, smoothstep},
    {Op::fma, "fma($0, $1, $2)", 2, [](X x) { return x[0] * x[1] + x[2]; }},
    {Op::sqrt, "sqrt($0)", 5, [](X x) { return std::sqrt(x[0]); }},
    {Op::inverse_sqrt, "inversesqrt($0)", 10, [](X x) { return 1 / std::sqrt(x[0]); }},
    {Op::pow, "pow($0, $1)", 36, power},
    {Op::exp, "exp($0)", 15, [](X x) { return std::exp(x[0]); }},
    {Op::exp2, "exp2($0)", 14, [](X x) { return std::exp2(x[0]); }},
    {Op::log, "log($0)", 21, [](X x) { return std::log(x[0]); }},
    {Op::log2, "log2($0)", 20, [](X x) { return std::log2(x[0]); }},
    {Op::radians, "radians($0)", 1, [](X x) { return x[0] * radians_per_degree; }},
    {Op::degrees, "degrees($0)", 1, [](X x) { return x[0] / radians_per_degree; }},
    {Op::sin, "sin($0)", 30, [](X x) { return std::sin(x[0]); }},
    {Op::cos, "cos($0)", 30, [](X x) { return std::cos(x[0]); }},
    {Op::tan, "tan($0)", 65, [](X x) { return std::tan(x[0]); }},
    // Drivers' inverse and hyperbolic functions are too rough for ours to stand in for them.
    {Op::asin, "asin($0)", 25},
    {Op::acos, "acos($0)", 25},
    {Op::atan, "atan($0)", 30},
    {Op::atan2, "atan($0, $1)", 45},
    {Op::sinh, "sinh($0)", 35},
    {Op::cosh, "cosh($0)", 35},
    {Op::tanh, "tanh($0)", 40},
    {Op::asinh, "asinh($0)", 35},
    {Op::acosh, "acosh($0)", 30},
    {Op::atanh, "atanh($0)", 30},
    {Op::dot2, "dot(vec2($0, $1), vec2($2, $3))", 3, [](X x) { return x[0] * x[2] + x[1] * x[3]; }},
    {Op::dot3, "dot(vec3($0, $1, $2), vec3($3, $4, $5))", 5,
     [](X x) { return x[2] * x[5] + x[1] * x[4] + x[0] * x[3]; }},
    {Op::dot4, "dot(vec4($0, $1, $2, $3), vec4($4, $5, $6, $7))", 7,
     [](X x) { return x[3] * x[7] + x[2] * x[6] + x[1] * x[5] + x[0] * x[4]; }},

    {Op::round_unorm, "roundEven($0 * $1) * (1.0 / $1)", 3,
     [](X x) { return std::nearbyint(x[0] * x[1]) * (1 / x[1]); }},
    {Op::truncate_bits, "uintBitsToFloat(floatBitsToUint($0) & (~0u << uint($1)))", 1, truncate_bits},
    {Op::round_bits,
     "uintBitsToFloat((floatBitsToUint($0) + ((1u << uint($1 - 1.0)) - 1u) + ((floatBitsToUint($0) >> uint($1)) & 1u))"
     " & (~0u << uint($1)))",
     5, round_bits},
    {Op::fence, "min($0, 2.0)", 1, [](X x) { return x[0]; }},
    {Op::saturate, "clamp($0, 0.0, 1.0)", 0, [](X x) { return x[0]; }},

    {Op::select, "$0 ? $1 : $2"},
    {Op::lookup, "", 16},
    {Op::dfdx, "dFdx($0)", 3},
    {Op::dfdy, "dFdy($0)", 3},
    {Op::fwidth, "fwidth($0)", 9},

    {Op::sample, "texture($0, vec2($1, $2))"},
    {Op::sample_offset, "textureOffset($0, vec2($1, $2), ivec2($3, $4))"},
    {Op::sample_mipmap, "texture($0, vec2($1, $2))"},
    {Op::sample_bias, "texture($0, vec2($1, $2), $3)"},
    {Op::sample_lod, "textureLod($0, vec2($1, $2), $3)"},
    {Op::sample_grad, "textureGrad($0, vec2($1, $2), vec2($3, $4), vec2($5, $6))"},
    {Op::sample_shadow, "vec4(texture($0, vec3($1, $2, $3)))"},
    {Op::fetch, "texelFetch($0, ivec2($1, $2), 0)"},
    {Op::gather, "textureGather($0, vec2($1, $2), $3)"},
    {Op::sample3, "texture($0, vec3($1, $2, $3))"},
    {Op::sample3_mipmap, "texture($0, vec3($1, $2, $3))"},
    {Op::sample3_lod, "textureLod($0, vec3($1, $2, $3), $4)"},
    {Op::fetch3, "texelFetch($0, ivec3($1, $2, $3), 0)"},
    {Op::channel, "", 0},

    {Op::carried, ""},
    {Op::loop, "", 8},
    {Op::loop_result, ""},
};

constexpr bool listed_in_order() {
    int place = 0;
    return std::ranges::all_of(ops, [&](const OpInfo& entry) { return static_cast<int>(entry.op) == place++; }) &&
           place == static_cast<int>(Op::loop_result) + 1;
}
static_assert(listed_in_order());

/// The operations that are the same for every type.
std::optional<double> fold_exact(Op op, std::span<const double> x) {
    switch (op) {
        case Op::logical_not: return x[0] == 0;
        case Op::equal: return x[0] == x[1];
        case Op::not_equal: return x[0] != x[1];
        case Op::less: return x[0] < x[1];
        case Op::less_equal: return x[0] <= x[1];
        case Op::sign: return (x[0] > 0) - (x[0] < 0);
        default: return std::nullopt;
    }
}

std::optional<double> fold_integers(Op op, std::span<const double> x) {
    const auto a = static_cast<std::int64_t>(x[0]);
    const auto b = static_cast<std::int64_t>(x.back());
    const bool shiftable = b >= 0 && b < 32;
    switch (op) {
        case Op::negate: return -a;
        case Op::add: return a + b;
        case Op::subtract: return a - b;
        case Op::multiply: return static_cast<std::uint32_t>(a) * static_cast<std::uint32_t>(b);
        case Op::divide: return b != 0 ? std::optional(a / b) : std::nullopt;
        case Op::remainder: return a >= 0 && b > 0 ? std::optional(a % b) : std::nullopt;
        case Op::abs: return std::abs(a);
        case Op::min: return std::min(a, b);
        case Op::max: return std::max(a, b);
        case Op::clamp: return std::min(std::max(x[0], x[1]), x[2]);
        case Op::bit_not: return ~a;
        case Op::bit_and: return a & b;
        case Op::bit_or: return a | b;
        case Op::bit_xor: return a ^ b;
        case Op::shift_left: return shiftable ? std::optional(static_cast<std::uint32_t>(a) << b) : std::nullopt;
        case Op::shift_right: return shiftable ? std::optional(a >> b) : std::nullopt;
        default: return std::nullopt;
    }
}

std::optional<double> fold_conversion(double value, ScalarType from, ScalarType to) {
    if (from != ScalarType::float32) return value;
    const bool fits = to == ScalarType::uint32 ? value > -1 && value < 0x1p32 : std::abs(value) < 0x1p31;
    return fits ? std::optional(std::trunc(value)) : std::nullopt;
}

double fold_reinterpretation(double value, ScalarType from) {
    if (from == ScalarType::float32) return std::bit_cast<std::uint32_t>(static_cast<float>(value));
    return std::bit_cast<float>(static_cast<std::uint32_t>(static_cast<std::int64_t>(value)));
}

std::optional<double> fold_wide(Op op, ScalarType result, ScalarType operand, std::span<const double> x) {
    if (op == Op::convert) return fold_conversion(x[0], operand, result);
    if (op == Op::reinterpret) return fold_reinterpretation(x[0], operand);
    if (const auto exact = fold_exact(op, x)) return exact;
    if (operand != ScalarType::float32) return fold_integers(op, x);
    if (!info(op).fold) return std::nullopt;
    std::array<float, 8> floats{};
    std::ranges::copy(x, floats.begin());
    return info(op).fold(floats.data());
}

}  // namespace

const OpInfo& info(Op op) { return ops[static_cast<int>(op)]; }

double narrow(double value, ScalarType type) {
    const auto whole = [&] { return static_cast<std::int64_t>(std::clamp(value, -0x1p62, 0x1p62)); };
    switch (type) {
        case ScalarType::boolean: return value != 0;
        case ScalarType::int32: return static_cast<std::int32_t>(whole());
        case ScalarType::uint32: return static_cast<std::uint32_t>(whole());
        default: return static_cast<float>(value);
    }
}

std::optional<double> fold(Op op, ScalarType result, ScalarType operand, std::span<const double> operands) {
    const auto wide = fold_wide(op, result, operand, operands);
    if (!wide || !std::isfinite(*wide) || std::fpclassify(static_cast<float>(*wide)) == FP_SUBNORMAL) {
        return std::nullopt;
    }
    return narrow(*wide, result);
}

}  // namespace weft::ir
