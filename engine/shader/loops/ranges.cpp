#include "shader/loops/ranges.h"

#include <algorithm>
#include <cmath>
#include <optional>

#include <spirv/unified1/GLSL.std.450.h>

#include "shader/loops/dependences.h"

namespace weft::glsl::control {
namespace {

Range truth(bool surely, bool possibly) { return {surely ? 1.0 : 0.0, possibly ? 1.0 : 0.0}; }
Range negation(Range a) { return truth(a.is_false(), !a.is_true()); }
Range less(Range a, Range b) { return truth(a.high < b.low, a.low < b.high); }
Range equal(Range a, Range b) {
    return truth(a.is_exact() && b.is_exact() && a.low == b.low, a.low <= b.high && b.low <= a.high);
}
Range least(Range a, Range b) { return {std::min(a.low, b.low), std::min(a.high, b.high)}; }
Range most(Range a, Range b) { return {std::max(a.low, b.low), std::max(a.high, b.high)}; }
Range hull(Range a, Range b) { return {std::min(a.low, b.low), std::max(a.high, b.high)}; }
bool is_finite(Range a) { return std::isfinite(a.low) && std::isfinite(a.high); }

Range product(Range a, Range b) {
    if (!is_finite(a) || !is_finite(b)) return {};
    const auto [low, high] = std::minmax({a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high});
    return {low, high};
}

Range quotient(Range a, Range b) {
    if (!b.is_exact() || b.low == 0) return {};
    return hull(Range::exactly(a.low / b.low), Range::exactly(a.high / b.low));
}

/// `formula` is used only on exact numbers that are not negative, where all its definitions agree.
template <class Formula>
Range if_exact(Range a, Range b, Formula formula) {
    return a.is_exact() && b.is_exact() && a.low >= 0 && b.low >= 0 ? Range::exactly(formula(a.low, b.low)) : Range{};
}

std::optional<Range> apply_function(Word function, Range a, Range b, Range c) {
    switch (function) {
        case GLSLstd450FMin:
        case GLSLstd450SMin:
        case GLSLstd450UMin: return least(a, b);
        case GLSLstd450FMax:
        case GLSLstd450SMax:
        case GLSLstd450UMax: return most(a, b);
        case GLSLstd450FClamp:
        case GLSLstd450SClamp:
        case GLSLstd450UClamp: return least(most(a, b), c);
        case GLSLstd450FAbs:
        case GLSLstd450SAbs: return most(most(a, {-a.high, -a.low}), {0, 0});
        case GLSLstd450Floor: return Range{std::floor(a.low), std::floor(a.high)};
        case GLSLstd450Ceil: return Range{std::ceil(a.low), std::ceil(a.high)};
        case GLSLstd450Trunc: return Range{std::trunc(a.low), std::trunc(a.high)};
        case GLSLstd450Round:
        case GLSLstd450RoundEven: return Range{std::nearbyint(a.low), std::nearbyint(a.high)};
        case GLSLstd450Sqrt: return Range{std::sqrt(a.low), std::sqrt(a.high)};
        case GLSLstd450Exp2: return Range{std::exp2(a.low), std::exp2(a.high)};
        case GLSLstd450Pow: return if_exact(a, b, [](double x, double y) { return std::pow(x, y); });
        default: return std::nullopt;
    }
}

std::optional<Range> compare(spv::Op op, Range a, Range b) {
    switch (op) {
        case spv::OpSLessThan:
        case spv::OpULessThan:
        case spv::OpFOrdLessThan: return less(a, b);
        case spv::OpSGreaterThan:
        case spv::OpUGreaterThan:
        case spv::OpFOrdGreaterThan: return less(b, a);
        case spv::OpSLessThanEqual:
        case spv::OpULessThanEqual:
        case spv::OpFOrdLessThanEqual: return negation(less(b, a));
        case spv::OpSGreaterThanEqual:
        case spv::OpUGreaterThanEqual:
        case spv::OpFOrdGreaterThanEqual: return negation(less(a, b));
        case spv::OpIEqual:
        case spv::OpFOrdEqual: return equal(a, b);
        case spv::OpINotEqual:
        case spv::OpFOrdNotEqual:
        case spv::OpFUnordNotEqual: return negation(equal(a, b));
        default: return std::nullopt;
    }
}

/// Works out one component of an operation that treats each component alone. Returns nothing for any other.
std::optional<Range> apply(const Instruction& instruction, Range a, Range b, Range c) {
    const auto whole = [](Range r) { return Range{std::trunc(r.low), std::trunc(r.high)}; };
    switch (instruction.op) {
        case spv::OpIAdd:
        case spv::OpFAdd: return Range{a.low + b.low, a.high + b.high};
        case spv::OpISub:
        case spv::OpFSub: return Range{a.low - b.high, a.high - b.low};
        case spv::OpIMul:
        case spv::OpFMul:
        case spv::OpVectorTimesScalar: return product(a, b);
        case spv::OpFDiv: return quotient(a, b);
        case spv::OpSDiv:
        case spv::OpUDiv: return whole(quotient(a, b));
        case spv::OpSMod:
        case spv::OpUMod:
        case spv::OpFMod: return if_exact(a, b, [](double x, double y) { return std::fmod(x, y); });
        case spv::OpShiftLeftLogical: return if_exact(a, b, [](double x, double y) { return x * std::exp2(y); });
        case spv::OpShiftRightLogical:
        case spv::OpShiftRightArithmetic:
            return if_exact(a, b, [](double x, double y) { return std::floor(x / std::exp2(y)); });
        case spv::OpSNegate:
        case spv::OpFNegate: return Range{-a.high, -a.low};
        case spv::OpConvertFToS:
        case spv::OpConvertFToU: return whole(a);
        case spv::OpConvertSToF:
        case spv::OpConvertUToF:
        case spv::OpBitcast: return a;
        case spv::OpLogicalNot: return negation(a);
        case spv::OpLogicalAnd:
        case spv::OpLogicalOr: return Range{0, 1};  // Scalars go to combine_conditions.
        case spv::OpSelect: return a.is_true() ? b : a.is_false() ? c : hull(b, c);
        case spv::OpExtInst: return apply_function(instruction.operands[1], a, b, c);
        default: return compare(instruction.op, a, b);
    }
}

const Instruction& scalar_of(const Module& module, Word type) {
    return module[type].op == spv::OpTypeVector ? module[module[type].operands[0]] : module[type];
}

/// Rounds as the shader would. Nothing is known of an integer that has wrapped round, or of a NaN.
Range as_stored(Range range, const Instruction& scalar) {
    if (std::isnan(range.low) || std::isnan(range.high)) return {};
    const bool is_integer = scalar.op == spv::OpTypeInt;
    const double lowest = !is_integer ? std::numeric_limits<float>::lowest() : scalar.operands[1] != 0 ? -0x1p31 : 0;
    const double highest = is_integer ? lowest + 0x1p32 - 1 : std::numeric_limits<float>::max();
    const auto rounded = [&](double bound) -> std::optional<double> {
        if (std::isinf(bound)) return range.is_exact() ? std::nullopt : std::optional(bound);
        if (bound < lowest || bound > highest) return std::nullopt;
        return scalar.op == spv::OpTypeFloat && scalar.operands[0] == 32 ? static_cast<float>(bound) : bound;
    };
    const auto low = rounded(range.low);
    const auto high = rounded(range.high);
    return low && high ? Range{*low, *high} : Range{};
}

bool moves_components(spv::Op op) {
    return op == spv::OpCompositeConstruct || op == spv::OpCompositeExtract || op == spv::OpVectorShuffle;
}

}  // namespace

void Estimate::inherit(const Estimate& other) {
    from_uniform |= other.from_uniform;
    from_counter |= other.from_counter;
    is_compound |= other.is_compound;
    stored_at = std::max(stored_at, other.stored_at);
    for (const int truth : {0, 1}) bounded_by.at(truth) = std::max(bounded_by.at(truth), other.bounded_by.at(truth));
}

void Estimate::include(const Estimate& other) {
    inherit(other);
    for (std::size_t i = 0; i < components.size(); ++i) components[i] = hull(components[i], other.components[i]);
}

Estimate combine_conditions(const Estimate& a, const Estimate& b, bool decisive) {
    const Range left = a.components[0];
    const Range right = b.components[0];
    const auto is_neutral = [&](Range side) { return decisive ? side.is_false() : side.is_true(); };
    Estimate result = a;
    result.inherit(b);
    result.is_compound = true;
    result.components[0] = decisive ? truth(left.is_true() || right.is_true(), !left.is_false() || !right.is_false())
                                    : truth(left.is_true() && right.is_true(), !left.is_false() && !right.is_false());
    // In `if (bounces > 3 && random() < 0.5) break`, the counter alone ends nothing.
    const int other = decisive ? 0 : 1;
    result.bounded_by.at(other) =
        std::max(is_neutral(right) ? a.bounded_by.at(other) : 0, is_neutral(left) ? b.bounded_by.at(other) : 0);
    return result;
}

int width_of(const Module& module, Word type) {
    const spv::Op op = module[type].op;
    if (op == spv::OpTypeVector) return static_cast<int>(module[type].operands[1]);
    return op == spv::OpTypeBool || op == spv::OpTypeInt || op == spv::OpTypeFloat ? 1 : 0;
}

bool can_estimate(const Module& module, const Instruction& instruction) {
    if (!moves_components(instruction.op) && !apply(instruction, {}, {}, {})) return false;
    const auto operands = value_operands(instruction);
    const auto is_integer = [&](Word type) { return scalar_of(module, type).op == spv::OpTypeInt; };
    if (instruction.op == spv::OpBitcast && !(is_integer(instruction.type) && is_integer(module[operands[0]].type)))
        return false;
    return width_of(module, instruction.type) > 0 &&
           std::ranges::all_of(operands, [&](Word id) { return width_of(module, module[id].type) > 0; });
}

bool bounds_its_operands(const Instruction& instruction) {
    if (instruction.op == spv::OpExtInst)
        return instruction.operands[1] >= GLSLstd450FMin && instruction.operands[1] <= GLSLstd450SClamp &&
               instruction.operands[1] != GLSLstd450FMax;
    return instruction.op == spv::OpLogicalAnd || instruction.op == spv::OpLogicalOr ||
           instruction.op == spv::OpSelect || instruction.op == spv::OpPhi;
}

Estimate estimate(const Module& module, const Instruction& instruction, const std::vector<Estimate>& values) {
    const auto operands = value_operands(instruction);
    const int width = width_of(module, instruction.type);
    Estimate result;
    for (const Word id : operands) result.inherit(values[id]);

    if (instruction.op == spv::OpLogicalNot) std::swap(result.bounded_by[0], result.bounded_by[1]);
    if (width == 1 && (instruction.op == spv::OpLogicalAnd || instruction.op == spv::OpLogicalOr))
        return combine_conditions(values[operands[0]], values[operands[1]], instruction.op == spv::OpLogicalOr);
    if (moves_components(instruction.op)) {
        std::array<Range, 8> all;
        std::size_t count = 0;
        for (const Word id : operands) {
            for (int i = 0; i < width_of(module, module[id].type); ++i) all.at(count++) = values[id].components[i];
        }
        const auto picks = instruction.operands.subspan(operands.size());
        for (int i = 0; i < width; ++i) result.components[i] = all.at(picks.empty() ? i : picks[i] % all.size());
        return result;
    }
    for (int i = 0; i < width; ++i) {
        std::array<Range, 3> arguments;
        for (std::size_t k = 0; k < operands.size(); ++k) {
            const bool is_scalar = i == 0 || width_of(module, module[operands[k]].type) == 1;
            arguments.at(k) = values[operands[k]].components[is_scalar ? 0 : i];
        }
        const Range range = apply(instruction, arguments[0], arguments[1], arguments[2]).value_or(Range{});
        result.components[i] = as_stored(range, scalar_of(module, instruction.type));
    }
    if (compare(instruction.op, {}, {})) {
        for (const int side : {0, 1}) {
            const Estimate& counter = values[operands[side]];
            const Range bound = values[operands[1 - side]].components[0];
            if (!counter.components[0].is_exact() || !std::isfinite(bound.high)) continue;
            const std::uint32_t latest = std::max({result.bounded_by[0], result.bounded_by[1], counter.stored_at});
            result.bounded_by = {result.components[0].is_false() ? 0 : latest,
                                 result.components[0].is_true() ? 0 : latest};
        }
    }
    return result;
}

}  // namespace weft::glsl::control
