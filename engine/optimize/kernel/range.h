#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <span>

#include "optimize/kernel/op.h"

namespace weft::ir {

inline constexpr double infinity = std::numeric_limits<double>::infinity();

/// A Range holds the values that a scalar can take. By default it can take any.
struct Range {
    double low = -infinity;
    double high = infinity;
    bool may_be_nan = true;

    static Range between(double low, double high) { return {low, high, false}; }
    static Range exactly(double value) { return between(value, value); }
    static Range of_type(ScalarType type);

    bool is_finite() const { return !may_be_nan && std::isfinite(low) && std::isfinite(high); }
    bool is_point() const { return is_finite() && low == high; }
    bool within(double least, double most) const { return !may_be_nan && low >= least && high <= most; }
    bool contains(double value) const { return low <= value && value <= high; }
    double magnitude() const { return std::max(-low, high); }
    double least_magnitude() const { return std::max({low, -high, 0.0}); }
    bool operator==(const Range&) const = default;
};

using ChannelRanges = std::array<Range, 4>;

Range hull(const Range& a, const Range& b);
Range negated(const Range& a);
Range product(const Range& a, const Range& b);
Range quotient(const Range& a, const Range& b);

/// Gives what an operation can come to for operands in those ranges, before rounding. As on every driver that we know,
/// `min`, `max` and `clamp` pass over a NaN. An operation that GLSL may leave undefined can give NaN.
Range range_of(Op op, ScalarType type, std::span<const Range> operands);

}  // namespace weft::ir
