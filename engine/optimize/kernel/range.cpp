#include "optimize/kernel/range.h"

#include <functional>
#include <numbers>

namespace weft::ir {
namespace {

using Ranges = std::span<const Range>;

/// This is for a function that never falls, or never rises, as either argument grows.
template <class Function>
Range at_corners(const Range& a, const Range& b, Function function) {
    Range result{infinity, -infinity, a.may_be_nan || b.may_be_nan};
    for (const double x : {a.low, a.high}) {
        for (const double y : {b.low, b.high}) {
            const double value = function(x, y);
            if (std::isnan(value)) return {};
            result.low = std::min(result.low, value);
            result.high = std::max(result.high, value);
        }
    }
    return result;
}

template <class Function>
Range rising(const Range& a, Function function) {
    return {function(a.low), function(a.high), a.may_be_nan};
}

Range sum(const Range& a, const Range& b) { return at_corners(a, b, std::plus{}); }

Range absolute(const Range& a) { return {a.least_magnitude(), a.magnitude(), a.may_be_nan}; }

Range least(const Range& a, const Range& b) {
    Range result{std::min(a.low, b.low), std::min(a.high, b.high), a.may_be_nan && b.may_be_nan};
    if (a.may_be_nan) result.high = std::max(result.high, b.high);
    if (b.may_be_nan) result.high = std::max(result.high, a.high);
    return result;
}

Range greatest(const Range& a, const Range& b) { return negated(least(negated(a), negated(b))); }

bool overflows(const Range& a) { return a.magnitude() > std::numeric_limits<float>::max(); }

/// Adds two terms that a driver works out in floats on the way to a result.
Range sum_of_terms(const Range& a, const Range& b) {
    const auto held = [](const Range& term) {
        if (!overflows(term)) return term;
        return Range{term.low < 0 ? -infinity : 0, term.high > 0 ? infinity : 0, term.may_be_nan};
    };
    return sum(held(a), held(b));
}

Range mixed(const Range& a, const Range& b, const Range& t) {
    if (!a.is_finite() || !b.is_finite() || !t.is_finite()) return {};
    const auto at = [&](double w) {
        return sum_of_terms(product(a, Range::exactly(1 - w)), product(b, Range::exactly(w)));
    };
    return hull(at(t.low), at(t.high));
}

Range dot(Ranges x) {
    const std::size_t count = x.size() / 2;
    Range total = Range::exactly(0);
    for (std::size_t i = 0; i < count; ++i) total = sum_of_terms(total, product(x[i], x[count + i]));
    return total;
}

Range length(Ranges x) {
    Range total = Range::exactly(0);
    for (const Range& component : x) total = sum_of_terms(total, product(absolute(component), absolute(component)));
    return rising(total, [](double v) { return std::sqrt(v); });
}

Range truth(bool always, bool never) { return Range::between(always ? 1 : 0, never ? 0 : 1); }

Range comparison(Op op, const Range& a, const Range& b) {
    const bool numbers = !a.may_be_nan && !b.may_be_nan;
    const bool apart = a.high < b.low || b.high < a.low;
    switch (op) {
        case Op::less: return truth(numbers && a.high < b.low, a.low >= b.high);
        case Op::less_equal: return truth(numbers && a.high <= b.low, a.low > b.high);
        case Op::equal: return truth(false, apart);
        default: return truth(apart, false);
    }
}

/// This is for a function that is not defined below `start`.
template <class Function>
Range rising_from(double start, const Range& a, Function function) {
    if (a.high < start) return {};
    return rising({std::max(a.low, start), a.high, a.may_be_nan || a.low < start}, function);
}

Range power(const Range& base, const Range& exponent) {
    if (!base.within(0, infinity) || !exponent.is_finite() || (base.low == 0 && exponent.low <= 0)) return {};
    return at_corners(base, exponent, [](double x, double y) { return std::pow(x, y); });
}

Range bounded(double low, double high, Ranges x) { return {low, high, !std::ranges::all_of(x, &Range::is_finite)}; }

Range of_function(Op op, Ranges x) {
    const Range& a = x[0];
    switch (op) {
        case Op::floor: return rising(a, [](double v) { return std::floor(v); });
        case Op::ceil: return rising(a, [](double v) { return std::ceil(v); });
        case Op::trunc: return rising(a, [](double v) { return std::trunc(v); });
        case Op::round:
        case Op::round_even: return {std::floor(a.low), std::ceil(a.high), a.may_be_nan};
        case Op::fract: return bounded(0, 1, x);
        case Op::mod:
            return x[1].low > 0 && !overflows(quotient(a, x[1])) ? bounded(-x[1].high, x[1].high, x) : Range{};
        case Op::mix: return mixed(a, x[1], x[2]);
        case Op::step: return Range::between(0, 1);
        case Op::smoothstep: return a.high < x[1].low || x[1].high < a.low ? bounded(0, 1, x) : Range{0, 1, true};
        case Op::fma: return sum_of_terms(product(a, x[1]), x[2]);
        case Op::sqrt: return rising_from(0, a, [](double v) { return std::sqrt(v); });
        case Op::pow: return power(a, x[1]);
        case Op::exp: return rising(a, [](double v) { return std::exp(v); });
        case Op::exp2: return rising(a, [](double v) { return std::exp2(v); });
        case Op::log: return a.low > 0 ? rising(a, [](double v) { return std::log(v); }) : Range{};
        case Op::log2: return a.low > 0 ? rising(a, [](double v) { return std::log2(v); }) : Range{};
        case Op::inverse_sqrt: return power(a, Range::exactly(-0.5));
        case Op::radians: return product(a, Range::exactly(std::numbers::pi / 180));
        case Op::degrees: return product(a, Range::exactly(180 / std::numbers::pi));
        case Op::tan: return a.within(-1.5, 1.5) ? rising(a, [](double v) { return std::tan(v); }) : Range{};
        case Op::atan: return bounded(-1.6, 1.6, x);
        // Drivers work it out from exponentials, which overflow.
        case Op::tanh: return a.within(-10, 10) ? Range::between(-1, 1) : Range{};
        case Op::length2:
        case Op::length3:
        case Op::length4: return length(x);
        case Op::dfdx:
        case Op::dfdy: return sum(a, negated(a));
        case Op::fwidth: return product(absolute(sum(a, negated(a))), Range::exactly(2));
        case Op::sin:
        case Op::cos: return bounded(-1, 1, x);
        case Op::dot2:
        case Op::dot3:
        case Op::dot4: return dot(x);
        case Op::saturate:
        case Op::round_unorm: return Range::between(0, 1);
        case Op::truncate_bits:
        case Op::round_bits: return hull(product(a, Range::between(0.9, 1.1)), a);
        case Op::fence:
        case Op::opaque: return a;
        default: return {};
    }
}

Range unrounded(Op op, ScalarType type, Ranges x) {
    const Range& a = x[0];
    const auto toward_zero = [&](const Range& range) {
        if (type == ScalarType::float32) return range;
        return rising(range, [](double v) { return std::trunc(v); });
    };
    switch (op) {
        case Op::negate: return negated(a);
        case Op::add: return sum(a, x[1]);
        case Op::subtract: return sum(a, negated(x[1]));
        case Op::multiply: return product(a, x[1]);
        case Op::divide: return toward_zero(quotient(a, x[1]));
        case Op::remainder: return a.low >= 0 && x[1].low > 0 ? Range::between(0, x[1].high - 1) : Range{};
        case Op::bit_and: return x[1].low >= 0 ? Range::between(0, x[1].high) : Range{};
        case Op::equal:
        case Op::not_equal:
        case Op::less:
        case Op::less_equal: return comparison(op, a, x[1]);
        case Op::is_nan: return truth(false, !a.may_be_nan);
        case Op::is_inf: return truth(false, std::isfinite(a.magnitude()));
        case Op::convert:
            // A float has too few bits for a large integer.
            return type == ScalarType::float32 && a.magnitude() > 0x1p24
                       ? product(a, Range::between(1 - 0x1p-23, 1 + 0x1p-23))
                       : toward_zero(a);
        case Op::abs: return absolute(a);
        case Op::sign: return Range::between(-1, 1);
        case Op::min: return least(a, x[1]);
        case Op::max: return greatest(a, x[1]);
        case Op::clamp: return x[1].high <= x[2].low ? least(greatest(a, x[1]), x[2]) : hull(hull(a, x[1]), x[2]);
        case Op::select:
        case Op::lookup: {
            Range all = x[1];
            for (const Range& choice : x.subspan(2)) all = hull(all, choice);
            return all;
        }
        default: return of_function(op, x);
    }
}

}  // namespace

Range Range::of_type(ScalarType type) {
    switch (type) {
        case ScalarType::boolean: return between(0, 1);
        case ScalarType::int32: return between(-0x1p31, 0x1p31 - 1);
        case ScalarType::uint32: return between(0, 0x1p32 - 1);
        default: return {};
    }
}

Range hull(const Range& a, const Range& b) {
    return {std::min(a.low, b.low), std::max(a.high, b.high), a.may_be_nan || b.may_be_nan};
}

Range negated(const Range& a) { return {-a.high, -a.low, a.may_be_nan}; }

Range product(const Range& a, const Range& b) {
    Range result = at_corners(a, b, [](double x, double y) { return x == 0 || y == 0 ? 0 : x * y; });
    result.may_be_nan |= (a.contains(0) && !b.is_finite()) || (b.contains(0) && !a.is_finite());
    return result;
}

Range quotient(const Range& a, const Range& b) { return b.contains(0) ? Range{} : at_corners(a, b, std::divides{}); }

Range range_of(Op op, ScalarType type, std::span<const Range> operands) {
    const Range range = unrounded(op, type, operands);
    const Range all = Range::of_type(type);
    if (std::isnan(range.low) || std::isnan(range.high)) return all;
    if (type != ScalarType::float32) return range.within(all.low, all.high) ? range : all;
    // What is too large for a float is infinite, and drivers flush what is too small to 0.
    const auto bounded = [](double end, double outward) -> double {
        if (std::abs(end) > std::numeric_limits<float>::max())
            return end * outward > 0 ? end * infinity : -outward * 0x1p127;
        return std::abs(end) < std::numeric_limits<float>::min() && end * outward < 0 ? 0 : end;
    };
    return {bounded(range.low, -1), bounded(range.high, 1), range.may_be_nan};
}

}  // namespace weft::ir
