#include <spirv/unified1/GLSL.std.450.h>

#include "optimize/lift/arithmetic.h"

namespace weft::ir {
namespace {

std::optional<Op> plain_function(Word function) {
    static const std::map<Word, Op> functions{
        {GLSLstd450Round, Op::round},     {GLSLstd450RoundEven, Op::round_even},
        {GLSLstd450Trunc, Op::trunc},     {GLSLstd450FAbs, Op::abs},
        {GLSLstd450SAbs, Op::abs},        {GLSLstd450FSign, Op::sign},
        {GLSLstd450SSign, Op::sign},      {GLSLstd450Floor, Op::floor},
        {GLSLstd450Ceil, Op::ceil},       {GLSLstd450Fract, Op::fract},
        {GLSLstd450Radians, Op::radians}, {GLSLstd450Degrees, Op::degrees},
        {GLSLstd450Sin, Op::sin},         {GLSLstd450Cos, Op::cos},
        {GLSLstd450Tan, Op::tan},         {GLSLstd450Asin, Op::asin},
        {GLSLstd450Acos, Op::acos},       {GLSLstd450Atan, Op::atan},
        {GLSLstd450Sinh, Op::sinh},       {GLSLstd450Cosh, Op::cosh},
        {GLSLstd450Tanh, Op::tanh},       {GLSLstd450Asinh, Op::asinh},
        {GLSLstd450Acosh, Op::acosh},     {GLSLstd450Atanh, Op::atanh},
        {GLSLstd450Atan2, Op::atan2},     {GLSLstd450Pow, Op::pow},
        {GLSLstd450Exp, Op::exp},         {GLSLstd450Log, Op::log},
        {GLSLstd450Exp2, Op::exp2},       {GLSLstd450Log2, Op::log2},
        {GLSLstd450Sqrt, Op::sqrt},       {GLSLstd450InverseSqrt, Op::inverse_sqrt},
        {GLSLstd450FMin, Op::min},        {GLSLstd450UMin, Op::min},
        {GLSLstd450SMin, Op::min},        {GLSLstd450FMax, Op::max},
        {GLSLstd450UMax, Op::max},        {GLSLstd450SMax, Op::max},
        {GLSLstd450FClamp, Op::clamp},    {GLSLstd450UClamp, Op::clamp},
        {GLSLstd450SClamp, Op::clamp},    {GLSLstd450FMix, Op::mix},
        {GLSLstd450Step, Op::step},       {GLSLstd450SmoothStep, Op::smoothstep},
        {GLSLstd450Fma, Op::fma}};
    const auto found = functions.find(function);
    return found == functions.end() ? std::nullopt : std::optional(found->second);
}

Ref length(Code& code, const Refs& v) {
    return code.make(std::array{Op::abs, Op::length2, Op::length3, Op::length4}.at(v.size() - 1), v);
}

Refs scaled(Code& code, const Refs& v, Ref factor) { return each(code, Op::multiply, {v, {factor}}); }

Ref is_negative(Code& code, Ref x) { return code.make(Op::less, ScalarType::boolean, {x, code.constant(0)}); }

Refs normalize(Code& code, const Refs& v) {
    if (v.size() == 1) return {code.make(Op::sign, v)};
    return scaled(code, v, code.make(Op::inverse_sqrt, {dot(code, v, v)}));
}

Refs cross(Code& code, const Refs& a, const Refs& b) {
    const auto turned = [](const Refs& v, std::size_t by) { return Refs{v[by], v[(by + 1) % 3], v[(by + 2) % 3]}; };
    return each(code, Op::subtract,
                {each(code, Op::multiply, {turned(a, 1), turned(b, 2)}),
                 each(code, Op::multiply, {turned(a, 2), turned(b, 1)})});
}

Refs reflect(Code& code, const Refs& incident, const Refs& normal) {
    const Refs along = scaled(code, normal, dot(code, normal, incident));
    return each(code, Op::subtract, {incident, scaled(code, along, code.constant(2))});
}

Refs refract(Code& code, const Refs& incident, const Refs& normal, Ref eta) {
    const auto times = [&](Ref a, Ref b) { return code.make(Op::multiply, {a, b}); };
    const auto one_minus = [&](Ref a) { return code.make(Op::subtract, {code.constant(1), a}); };
    const Ref cosine = dot(code, normal, incident);
    const Ref k = one_minus(times(eta, times(eta, one_minus(times(cosine, cosine)))));
    const Ref bend = code.make(Op::add, {times(eta, cosine), code.make(Op::sqrt, {k})});
    const Refs refracted = each(code, Op::subtract, {scaled(code, incident, eta), scaled(code, normal, bend)});
    return each(code, Op::select, {{is_negative(code, k)}, {code.constant(0)}, refracted});
}

}  // namespace

Refs call_library(Word function, const Operation& operation) {
    Code& code = operation.code;
    const std::vector<Refs>& x = operation.arguments;
    if (const auto plain = plain_function(function)) return each(code, *plain, x, operation.type);
    switch (function) {
        case GLSLstd450Length: return {length(code, x[0])};
        case GLSLstd450Distance: return {length(code, each(code, Op::subtract, x))};
        case GLSLstd450Normalize: return normalize(code, x[0]);
        case GLSLstd450Cross: return cross(code, x[0], x[1]);
        case GLSLstd450Reflect: return reflect(code, x[0], x[1]);
        case GLSLstd450Refract: return refract(code, x[0], x[1], x[2][0]);
        case GLSLstd450FaceForward:
            return each(code, Op::select,
                        {{is_negative(code, dot(code, x[2], x[1]))}, x[0], each(code, Op::negate, {x[0]})});
        default: throw Unsupported("it calls a built-in function that is not understood");
    }
}

}  // namespace weft::ir
