#pragma once

#include <span>

#include "optimize/kernel/range.h"

/// These types bound how far apart two compilations of the same arithmetic can come out.
///
/// GLSL lets a driver regroup sums and products, merge a product into a sum, and approximate functions, and a driver
/// makes those choices from the text that it sees. So `c * gain * 0.5` may round otherwise once `gain` is a literal,
/// and `sin(seed)` differs in its last bits once the processor has worked it out. The rules here bound such
/// differences for one operation. The lifter uses them to know how far to trust a constant that it folds, and
/// kernel/error_analysis.h follows them through a whole kernel.
namespace weft::ir {

/// Says that two versions of a number `v` differ by at most `absolute + relative * |v|`.
struct Error {
    double absolute = 0;
    double relative = 0;
    /// The two are equal after all, as long as no more arithmetic is done on them. A lone product is like that: it has
    /// only one way to round, but the driver may merge it with the operation that uses it.
    bool same_bits = true;

    static Error unbounded() { return {infinity, 0, false}; }
    bool is_zero() const { return absolute == 0 && relative == 0; }
    bool operator==(const Error&) const = default;
};

/// An Estimate is what is known of one number.
struct Estimate {
    Range range;
    Error error;

    /// Gives the largest error anywhere in the range.
    double bound() const;
};
using Estimates = std::span<const Estimate>;

/// Gives the error that the operands' errors cause in the result, where the operation does not jump.
Error inherited_error(Op op, Estimates operands, const Range& result);

/// Gives the error that an operation on floats adds by rounding or approximating.
Error rounding_error(Op op, Estimates operands, const Range& result);

/// Gives the sum of those two.
Error total_error(Op op, Estimates operands, const Range& result);

/// Tells whether the operands' errors could put an operation such as `floor` or `<` on either side of a jump.
bool may_jump(Op op, ScalarType result, Estimates operands);

/// Widens a result's range by the operation's rounding, so that it holds however the driver compiles it.
Range with_rounding(Op op, Estimates operands, const Range& result);

}  // namespace weft::ir
