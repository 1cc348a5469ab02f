#include "graph/values/functions.h"

#include <algorithm>
#include <cmath>

namespace weft {
namespace {

template <auto formula>
constexpr Function unary(std::string_view name, std::optional<Intrinsic> intrinsic = {}) {
    return {name, 1, 1, [](const double* in, double* out) { *out = formula(in[0]); }, intrinsic};
}

template <auto formula>
constexpr Function binary(std::string_view name, std::optional<Intrinsic> intrinsic = {}) {
    return {name, 2, 1, [](const double* in, double* out) { *out = formula(in[0], in[1]); }, intrinsic};
}

template <auto formula>
constexpr Function ternary(std::string_view name, std::optional<Intrinsic> intrinsic = {}) {
    return {name, 3, 1, [](const double* in, double* out) { *out = formula(in[0], in[1], in[2]); }, intrinsic};
}

double clamp(double x, double low, double high) { return std::min(std::max(x, low), high); }

double smoothstep(double low, double high, double x) {
    const double t = clamp((x - low) / (high - low), 0, 1);
    return t * t * (3 - 2 * t);
}

constexpr Function functions[] = {
    unary<[](double x) { return -x; }>("-"),
    unary<[](double x) { return x == 0; }>("!", Intrinsic::logical_not),
    binary<[](double a, double b) { return a + b; }>("+", Intrinsic::add),
    binary<[](double a, double b) { return a - b; }>("-"),
    binary<[](double a, double b) { return a * b; }>("*", Intrinsic::multiply),
    binary<[](double a, double b) { return a / b; }>("/", Intrinsic::divide),
    binary<[](double a, double b) { return a < b; }>("<"),
    binary<[](double a, double b) { return a <= b; }>("<=", Intrinsic::less_equal),
    binary<[](double a, double b) { return b < a; }>(">"),
    binary<[](double a, double b) { return a >= b; }>(">="),
    binary<[](double a, double b) { return a == b; }>("==", Intrinsic::equal),
    binary<[](double a, double b) { return a != b; }>("!=", Intrinsic::not_equal),
    binary<[](double a, double b) { return a != 0 && b != 0; }>("&&", Intrinsic::logical_and),
    binary<[](double a, double b) { return a != 0 || b != 0; }>("||", Intrinsic::logical_or),
    ternary<[](double condition, double a, double b) { return condition != 0 ? a : b; }>("?:", Intrinsic::select),

    unary<[](double x) { return std::sin(x); }>("sin"),
    unary<[](double x) { return std::cos(x); }>("cos"),
    unary<[](double x) { return std::tan(x); }>("tan"),
    unary<[](double x) { return std::asin(x); }>("asin"),
    unary<[](double x) { return std::acos(x); }>("acos"),
    unary<[](double x) { return std::atan(x); }>("atan"),
    binary<[](double y, double x) { return std::atan2(y, x); }>("atan"),
    binary<[](double y, double x) { return std::atan2(y, x); }>("atan2"),
    unary<[](double x) { return std::sqrt(x); }>("sqrt"),
    unary<[](double x) { return std::exp(x); }>("exp"),
    unary<[](double x) { return std::log(x); }>("log"),
    unary<[](double x) { return std::log2(x); }>("log2"),
    binary<[](double x, double y) { return std::pow(x, y); }>("pow"),
    unary<[](double x) { return std::abs(x); }>("abs"),
    unary<[](double x) { return (0 < x) - (x < 0); }>("sign"),
    unary<[](double x) { return std::floor(x); }>("floor", Intrinsic::floor),
    unary<[](double x) { return std::ceil(x); }>("ceil", Intrinsic::ceil),
    unary<[](double x) { return std::round(x); }>("round"),
    unary<[](double x) { return x - std::floor(x); }>("fract"),
    binary<[](double x, double y) { return x - y * std::floor(x / y); }>("mod"),
    binary<[](double a, double b) { return std::min(a, b); }>("min", Intrinsic::min),
    binary<[](double a, double b) { return std::max(a, b); }>("max", Intrinsic::max),
    ternary<clamp>("clamp"),
    ternary<[](double a, double b, double t) { return a * (1 - t) + b * t; }>("mix"),
    binary<[](double edge, double x) { return x >= edge; }>("step"),
    ternary<smoothstep>("smoothstep"),
};

}  // namespace

std::span<const Function> value_functions() { return functions; }

const Function& function_of(Intrinsic intrinsic) {
    return *std::find_if(std::begin(functions), std::end(functions),
                         [&](const Function& function) { return function.intrinsic == intrinsic; });
}

const Function* find_function(std::string_view name, int arguments) {
    for (const Function& function : functions) {
        if (function.arguments == arguments && function.name == name) return &function;
    }
    return nullptr;
}

}  // namespace weft
