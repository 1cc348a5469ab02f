#include <algorithm>
#include <array>
#include <cmath>

#include <doctest/doctest.h>
#include <fmt/ranges.h>

#include "optimize/kernel/interpret.h"
#include "random/dice.h"

// The optimiser's rules for ranges and errors, held to what the kernel interpreter computes.
namespace weft::test {
namespace {

using ir::Op;
using ir::Range;

constexpr auto float32 = ScalarType::float32;

struct Signature {
    Op op;
    std::size_t operands;
    ScalarType from = float32;
    ScalarType to = float32;
};

std::vector<Signature> signatures() {
    using enum Op;
    using enum ScalarType;
    std::vector<Signature> all{{dot2, 4}, {dot3, 6}, {dot4, 8}, {length4, 4}};
    const auto add_all = [&](std::initializer_list<Op> ops, std::size_t operands, ScalarType from, ScalarType to) {
        for (const Op op : ops) all.push_back({op, operands, from, to});
    };
    add_all({negate,       abs, sign, floor, ceil, trunc,   round,   round_even, fract, sqrt,
             inverse_sqrt, exp, exp2, log,   log2, radians, degrees, sin,        cos,   tan},
            1, float32, float32);
    add_all({add, subtract, multiply, divide, mod, min, max, step, pow, length2}, 2, float32, float32);
    add_all({clamp, mix, smoothstep, fma, length3}, 3, float32, float32);
    add_all({less, less_equal, equal, not_equal}, 2, float32, boolean);
    add_all({is_nan, is_inf}, 1, float32, boolean);
    add_all({convert}, 1, float32, int32);
    for (const ScalarType type : {int32, uint32}) {
        add_all({convert}, 1, type, float32);
        add_all({negate, bit_not}, 1, type, type);
        add_all({add, subtract, multiply, divide, remainder, min, max, bit_and, bit_xor, shift_right}, 2, type, type);
        add_all({clamp}, 3, type, type);
    }
    return all;
}

/// Gives a round number, an ordinary one or, if `extreme`, one of any size.
double number(Dice& dice, ScalarType type, bool extreme) {
    constexpr std::array round_numbers{0.0, 0.0, 1.0, 1.0, -1.0, 0.5, 2.0, 3.0, 255.0};
    double value = dice.one_in(3) ? round_numbers.at(dice.below(round_numbers.size())) : dice.between(-2, 4);
    if (dice.one_in(4)) value *= std::exp2(extreme ? dice.between(-120, 120) : dice.between(-12, 12));
    const Range fits = Range::of_type(type);
    return ir::narrow(std::clamp(type == float32 ? value : value * 5, fits.low, fits.high), type);
}

Range random_range(Dice& dice, ScalarType type, bool extreme) {
    const double a = number(dice, type, extreme);
    const double b = dice.one_in(4) ? a : number(dice, type, extreme);
    return Range::between(std::min(a, b), std::max(a, b));
}

double value_in(Dice& dice, const Range& range, ScalarType type) {
    if (dice.one_in(3)) return dice.one_in(2) ? range.low : range.high;
    const double value = dice.one_in(4) ? number(dice, type, false) : dice.between(range.low, range.high);
    return std::clamp(ir::narrow(value, type), range.low, range.high);
}

std::optional<double> run(const Signature& signature, const std::vector<double>& operands) {
    return ir::compute(signature.op, signature.to, signature.from, operands);
}

bool holds(const Range& range, double value) { return std::isnan(value) ? range.may_be_nan : range.contains(value); }

/// Gives the first case in which an operation leaves its range, or nothing.
std::string range_fault(const Signature& signature, Dice& dice) {
    ir::Code code;
    ir::Refs inputs;
    for (std::uint32_t i = 0; i < signature.operands; ++i) {
        inputs.push_back(code.leaf(Op::input, signature.from, i, random_range(dice, signature.from, true)));
    }
    const ir::Ref result = code.make(signature.op, signature.to, inputs);
    const Range range = code[result].range;
    const ir::Refs nodes = live_nodes(code, {result});
    for (int trial = 0; trial < 6; ++trial) {
        std::vector<double> x;
        for (const ir::Ref input : inputs) x.push_back(value_in(dice, code[input].range, signature.from));
        const std::optional<double> plain = run(signature, x);
        // The interpreter leaves a half to the driver.
        if (!plain || (signature.op == Op::round && std::isnan(*plain))) continue;
        if (!holds(range, *plain)) return fmt::format("{} gives {}, not {} to {}", x, *plain, range.low, range.high);

        ir::Values values(code.size());
        const bool ran = interpret(
            code, nodes, [&](const ir::Node& input) { return x[input.index]; }, values);
        if (!ran || (values[result] != *plain && !std::isnan(*plain)))
            return fmt::format("{} is simplified wrongly", x);
    }
    return "";
}

/// Moves each operand within its error, and gives the first case in which the result moves further than it may.
std::string error_fault(const Signature& signature, Dice& dice, int& bounded) {
    std::vector<ir::Estimate> operands(signature.operands);
    for (auto& [range, error] : operands) {
        range = random_range(dice, float32, false);
        if (dice.one_in(3)) continue;
        const double size = std::exp2(dice.between(-30, -12));
        error = dice.one_in(2) ? ir::Error{size, 0, false} : ir::Error{0, size, false};
    }
    ir::Node node{.op = signature.op, .type = signature.to};
    for (std::uint32_t i = 0; i < operands.size(); ++i) node.operands.push_back({i});
    const Range range = range_of(node, operands);
    if (!range.is_finite() || may_jump(signature.op, signature.to, operands)) return "";
    const ir::Error allowed = total_error(signature.op, operands, range);
    bounded += std::isfinite(allowed.absolute) ? 1 : 0;

    for (int trial = 0; trial < 6; ++trial) {
        std::vector<double> x;
        std::vector<double> moved;
        for (const auto& [within, error] : operands) {
            const double value = x.emplace_back(value_in(dice, within, float32));
            const double most = error.absolute + error.relative * std::abs(value);
            const double other = ir::narrow(value + (dice.one_in(2) ? 0.9 : -0.9) * most, float32);
            moved.push_back(std::abs(other - value) <= most && within.contains(other) ? other : value);
        }
        const double a = run(signature, x).value_or(0);
        const double b = run(signature, moved).value_or(0);
        // The rules are of the first order.
        const double bound =
            1.01 * (allowed.absolute + allowed.relative * std::max(std::abs(a), std::abs(b))) + 0x1p-126;
        if (std::abs(a - b) > bound) return fmt::format("{} gives {}, {} gives {}, bound {}", x, a, moved, b, bound);
    }
    return "";
}

}  // namespace

TEST_CASE("rules: an operation stays in its range, and simplifying keeps its value") {
    Dice dice(1);
    for (const Signature& signature : signatures()) {
        std::string fault;
        for (int round = 0; round < 400 && fault.empty(); ++round) fault = range_fault(signature, dice);
        CHECK_MESSAGE(fault.empty(), info(signature.op).name, " of ", fault);
    }
}

TEST_CASE("rules: errors in its operands move an operation no further than its bound") {
    Dice dice(2);
    for (const Signature& signature : signatures()) {
        if (signature.from != float32) continue;
        std::string fault;
        int bounded = 0;
        for (int round = 0; round < 1000 && fault.empty(); ++round) fault = error_fault(signature, dice, bounded);
        CHECK_MESSAGE(fault.empty(), info(signature.op).name, " of ", fault);
        CHECK_MESSAGE(bounded >= 50, info(signature.op).name, " is seldom bounded");
    }
}

}  // namespace weft::test
