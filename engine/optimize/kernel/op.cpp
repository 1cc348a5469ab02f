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

/// These operations are the same for every type.
std::optional<double> compute_exact(Op op, std::span<const double> x) {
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

std::optional<double> compute_integers(Op op, std::span<const double> x) {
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

std::optional<double> compute_conversion(double value, ScalarType from, ScalarType to) {
    if (from != ScalarType::float32) return value;
    const bool fits = to == ScalarType::uint32 ? value > -1 && value < 0x1p32 : std::abs(value) < 0x1p31;
    return fits ? std::optional(std::trunc(value)) : std::nullopt;
}

double compute_reinterpretation(double value, ScalarType from) {
    if (from == ScalarType::float32) return std::bit_cast<std::uint32_t>(static_cast<float>(value));
    return std::bit_cast<float>(static_cast<std::uint32_t>(static_cast<std::int64_t>(value)));
}

std::optional<double> compute_wide(Op op, ScalarType result, ScalarType operand, std::span<const double> x) {
    if (op == Op::convert) return compute_conversion(x[0], operand, result);
    if (op == Op::reinterpret) return compute_reinterpretation(x[0], operand);
    if (const auto exact = compute_exact(op, x)) return exact;
    if (operand != ScalarType::float32) return compute_integers(op, x);
    if (!info(op).compute) return std::nullopt;
    std::array<float, 8> floats{};
    std::ranges::copy(x, floats.begin());
    return info(op).compute(floats.data());
}

}  // namespace

// NOLINTNEXTLINE(readability-function-size): It is a table.
OpInfo info(Op op) {
    using enum OpKind;
    switch (op) {
        case Op::constant: return {"constant", leaf, "", 0};
        case Op::undefined: return {"undefined", leaf, "", 0};
        case Op::parameter: return {"parameter", leaf, "", 1};
        case Op::texcoord: return {"texcoord", leaf, "", 2};
        case Op::frag_coord: return {"frag_coord", leaf, "", 1};
        case Op::input: return {"input", leaf, "", 3};
        case Op::texture: return {"texture", leaf, "", 0};

        case Op::negate: return {"negate", arithmetic, "-$0", 1, [](X x) { return -x[0]; }};
        case Op::add: return {"add", arithmetic, "$0 + $1", 1, [](X x) { return x[0] + x[1]; }};
        case Op::subtract: return {"subtract", arithmetic, "$0 - $1", 1, [](X x) { return x[0] - x[1]; }};
        case Op::multiply: return {"multiply", arithmetic, "$0 * $1", 1, [](X x) { return x[0] * x[1]; }};
        case Op::divide: return {"divide", arithmetic, "$0 / $1", 5, [](X x) { return x[0] / x[1]; }};
        case Op::remainder: return {"remainder", arithmetic, "$0 % $1", 20};
        case Op::bit_not: return {"bit_not", arithmetic, "~$0"};
        case Op::bit_and: return {"bit_and", arithmetic, "$0 & $1"};
        case Op::bit_or: return {"bit_or", arithmetic, "$0 | $1"};
        case Op::bit_xor: return {"bit_xor", arithmetic, "$0 ^ $1"};
        case Op::shift_left: return {"shift_left", arithmetic, "$0 << $1"};
        case Op::shift_right: return {"shift_right", arithmetic, "$0 >> $1"};
        case Op::logical_not: return {"logical_not", arithmetic, "!$0"};
        case Op::equal: return {"equal", arithmetic, "$0 == $1"};
        case Op::not_equal: return {"not_equal", arithmetic, "$0 != $1"};
        case Op::less: return {"less", arithmetic, "$0 < $1"};
        case Op::less_equal: return {"less_equal", arithmetic, "$0 <= $1"};
        case Op::is_nan:
            return {"is_nan", arithmetic, "isnan($0)", 1, [](X x) { return std::isnan(x[0]) ? 1.0F : 0.0F; }};
        case Op::is_inf:
            return {"is_inf", arithmetic, "isinf($0)", 2, [](X x) { return std::isinf(x[0]) ? 1.0F : 0.0F; }};
        case Op::convert: return {"convert", arithmetic, "$T($0)"};
        case Op::reinterpret: return {"reinterpret", arithmetic, "", 0};

        case Op::abs: return {"abs", arithmetic, "abs($0)", 1, [](X x) { return std::abs(x[0]); }};
        case Op::sign: return {"sign", arithmetic, "sign($0)", 3};
        case Op::floor: return {"floor", arithmetic, "floor($0)", 1, [](X x) { return std::floor(x[0]); }};
        case Op::ceil: return {"ceil", arithmetic, "ceil($0)", 1, [](X x) { return std::ceil(x[0]); }};
        case Op::trunc: return {"trunc", arithmetic, "trunc($0)", 1, [](X x) { return std::trunc(x[0]); }};
        case Op::round: return {"round", arithmetic, "round($0)", 1, round_clearly};
        case Op::round_even:
            return {"round_even", arithmetic, "roundEven($0)", 1, [](X x) { return std::nearbyint(x[0]); }};
        case Op::fract: return {"fract", arithmetic, "fract($0)", 2, [](X x) { return x[0] - std::floor(x[0]); }};
        case Op::mod:
            return {"mod", arithmetic, "mod($0, $1)", 8, [](X x) { return x[0] - x[1] * std::floor(x[0] / x[1]); }};
        case Op::min: return {"min", arithmetic, "min($0, $1)", 1, [](X x) { return std::fmin(x[0], x[1]); }};
        case Op::max: return {"max", arithmetic, "max($0, $1)", 1, [](X x) { return std::fmax(x[0], x[1]); }};
        case Op::clamp:
            return {"clamp", arithmetic, "clamp($0, $1, $2)", 2, [](X x) { return clamp(x[0], x[1], x[2]); }};
        case Op::mix:
            return {"mix", arithmetic, "mix($0, $1, $2)", 3, [](X x) { return x[0] * (1 - x[2]) + x[1] * x[2]; }};
        case Op::step: return {"step", arithmetic, "step($0, $1)", 2, [](X x) { return x[1] < x[0] ? 0.0F : 1.0F; }};
        case Op::smoothstep: return {"smoothstep", arithmetic, "smoothstep($0, $1, $2)", 12, smoothstep};
        case Op::fma: return {"fma", arithmetic, "fma($0, $1, $2)", 2, [](X x) { return x[0] * x[1] + x[2]; }};
        case Op::sqrt: return {"sqrt", arithmetic, "sqrt($0)", 5, [](X x) { return std::sqrt(x[0]); }};
        case Op::inverse_sqrt:
            return {"inverse_sqrt", arithmetic, "inversesqrt($0)", 10, [](X x) { return 1 / std::sqrt(x[0]); }};
        case Op::pow: return {"pow", arithmetic, "pow($0, $1)", 36, power};
        case Op::exp: return {"exp", arithmetic, "exp($0)", 15, [](X x) { return std::exp(x[0]); }};
        case Op::exp2: return {"exp2", arithmetic, "exp2($0)", 14, [](X x) { return std::exp2(x[0]); }};
        case Op::log: return {"log", arithmetic, "log($0)", 21, [](X x) { return std::log(x[0]); }};
        case Op::log2: return {"log2", arithmetic, "log2($0)", 20, [](X x) { return std::log2(x[0]); }};
        case Op::radians:
            return {"radians", arithmetic, "radians($0)", 1, [](X x) { return x[0] * radians_per_degree; }};
        case Op::degrees:
            return {"degrees", arithmetic, "degrees($0)", 1, [](X x) { return x[0] / radians_per_degree; }};
        case Op::sin: return {"sin", arithmetic, "sin($0)", 30, [](X x) { return std::sin(x[0]); }};
        case Op::cos: return {"cos", arithmetic, "cos($0)", 30, [](X x) { return std::cos(x[0]); }};
        case Op::tan:
            return {"tan", arithmetic, "tan($0)", 65, [](X x) { return std::tan(x[0]); }};
            // Drivers' inverse and hyperbolic functions are too rough for ours to stand in for them.
        case Op::asin: return {"asin", arithmetic, "asin($0)", 25};
        case Op::acos: return {"acos", arithmetic, "acos($0)", 25};
        case Op::atan: return {"atan", arithmetic, "atan($0)", 30};
        case Op::atan2: return {"atan2", arithmetic, "atan($0, $1)", 45};
        case Op::sinh: return {"sinh", arithmetic, "sinh($0)", 35};
        case Op::cosh: return {"cosh", arithmetic, "cosh($0)", 35};
        case Op::tanh: return {"tanh", arithmetic, "tanh($0)", 40};
        case Op::asinh: return {"asinh", arithmetic, "asinh($0)", 35};
        case Op::acosh: return {"acosh", arithmetic, "acosh($0)", 30};
        case Op::atanh: return {"atanh", arithmetic, "atanh($0)", 30};
        case Op::dot2:
            return {"dot2", arithmetic, "dot(vec2($0, $1), vec2($2, $3))", 3,
                    [](X x) { return x[0] * x[2] + x[1] * x[3]; }};
        case Op::dot3:
            return {"dot3", arithmetic, "dot(vec3($0, $1, $2), vec3($3, $4, $5))", 5,
                    [](X x) { return x[2] * x[5] + x[1] * x[4] + x[0] * x[3]; }};
        case Op::dot4:
            return {"dot4", arithmetic, "dot(vec4($0, $1, $2, $3), vec4($4, $5, $6, $7))", 7,
                    [](X x) { return x[3] * x[7] + x[2] * x[6] + x[1] * x[5] + x[0] * x[4]; }};

        case Op::length2:
            return {"length2", arithmetic, "length(vec2($0, $1))", 8, [](X x) { return std::hypot(x[0], x[1]); }};
        case Op::length3:
            return {"length3", arithmetic, "length(vec3($0, $1, $2))", 10,
                    [](X x) { return std::hypot(x[0], x[1], x[2]); }};
        case Op::length4:
            return {"length4", arithmetic, "length(vec4($0, $1, $2, $3))", 12,
                    [](X x) { return std::hypot(x[0], x[1], std::hypot(x[2], x[3])); }};

        case Op::round_unorm:
            return {"round_unorm", arithmetic, "roundEven($0 * $1) * (1.0 / $1)", 3,
                    [](X x) { return std::nearbyint(x[0] * x[1]) * (1 / x[1]); }};
        case Op::truncate_bits:
            return {"truncate_bits", arithmetic, "uintBitsToFloat(floatBitsToUint($0) & (~0u << uint($1)))", 1,
                    truncate_bits};
        case Op::round_bits:
            return {"round_bits", arithmetic,
                    "uintBitsToFloat((floatBitsToUint($0) + ((1u << uint($1 - 1.0)) - 1u) + ((floatBitsToUint($0) >> "
                    "uint($1)) & 1u))"
                    " & (~0u << uint($1)))",
                    5, round_bits};
        case Op::fence: return {"fence", arithmetic, "min($0, 2.0)", 1, [](X x) { return x[0]; }};
        case Op::saturate: return {"saturate", arithmetic, "clamp($0, 0.0, 1.0)", 0, [](X x) { return x[0]; }};
        case Op::opaque:
            return {"opaque", arithmetic, "uintBitsToFloat(floatBitsToUint($0) ^ $1)", 1, [](X x) { return x[0]; }};

        case Op::select: return {"select", choice, "$0 ? $1 : $2"};
        case Op::lookup: return {"lookup", choice, "", 16};
        case Op::dfdx: return {"dfdx", derivative, "dFdx($0)", 3};
        case Op::dfdy: return {"dfdy", derivative, "dFdy($0)", 3};
        case Op::fwidth: return {"fwidth", derivative, "fwidth($0)", 9};

        case Op::sample: return {"sample", read, "texture($0, vec2($1, $2))"};
        case Op::sample_offset: return {"sample_offset", read, "textureOffset($0, vec2($1, $2), ivec2($3, $4))"};
        case Op::sample_mipmap: return {"sample_mipmap", read, "texture($0, vec2($1, $2))"};
        case Op::sample_bias: return {"sample_bias", read, "texture($0, vec2($1, $2), $3)"};
        case Op::sample_lod: return {"sample_lod", read, "textureLod($0, vec2($1, $2), $3)"};
        case Op::sample_grad: return {"sample_grad", read, "textureGrad($0, vec2($1, $2), vec2($3, $4), vec2($5, $6))"};
        case Op::sample_shadow: return {"sample_shadow", read, "vec4(texture($0, vec3($1, $2, $3)))"};
        case Op::fetch: return {"fetch", read, "texelFetch($0, ivec2($1, $2), 0)"};
        case Op::gather: return {"gather", read, "textureGather($0, vec2($1, $2), $3)"};
        case Op::sample3: return {"sample3", read, "texture($0, vec3($1, $2, $3))"};
        case Op::sample3_mipmap: return {"sample3_mipmap", read, "texture($0, vec3($1, $2, $3))"};
        case Op::sample3_lod: return {"sample3_lod", read, "textureLod($0, vec3($1, $2, $3), $4)"};
        case Op::fetch3: return {"fetch3", read, "texelFetch($0, ivec3($1, $2, $3), 0)"};
        case Op::channel: return {"channel", channel, "", 0};

        case Op::carried: return {"carried", loop, ""};
        case Op::loop: return {"loop", loop, "", 8};
        case Op::loop_result: return {"loop_result", loop, ""};
    }
    return {};
}

double narrow(double value, ScalarType type) {
    const auto whole = [&] { return static_cast<std::int64_t>(std::clamp(value, -0x1p62, 0x1p62)); };
    switch (type) {
        case ScalarType::boolean: return value != 0;
        case ScalarType::int32: return static_cast<std::int32_t>(whole());
        case ScalarType::uint32: return static_cast<std::uint32_t>(whole());
        default: return static_cast<float>(value);
    }
}

std::optional<double> compute(Op op, ScalarType result, ScalarType operand, std::span<const double> operands) {
    const auto wide = compute_wide(op, result, operand, operands);
    return wide ? std::optional(narrow(*wide, result)) : std::nullopt;
}

}  // namespace weft::ir
