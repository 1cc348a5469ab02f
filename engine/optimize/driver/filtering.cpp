#include "optimize/driver/filtering.h"

#include <cmath>

namespace weft {

bool holds_bytes(Format format) { return info(format).encoding == Encoding::unorm && info(format).bits[0] == 8; }

ir::Ref Filtering::times(ir::Ref value, double factor) const {
    return code_.make(ir::Op::multiply, {value, code_.constant(factor)});
}

ir::Ref Filtering::take(ir::Ref texel) const { return rule_ == FilterRule::floats ? texel : times(texel, 255); }

ir::Ref Filtering::weigh(ir::Ref first, ir::Ref second, double fraction) const {
    using ir::Op;
    if (rule_ == FilterRule::floats) return code_.make(Op::add, {times(first, 1 - fraction), times(second, fraction)});
    // The true sum is a multiple of 1/256. Half of that keeps it clear of the floor's steps, however it is regrouped.
    const ir::Ref start = code_.make(Op::add, {first, code_.constant(0.5 + 1.0 / 512)});
    const ir::Ref rise = times(code_.make(Op::subtract, {second, first}), std::round(256 * fraction) / 256);
    return code_.make(Op::floor, {code_.make(Op::add, {start, rise})});
}

ir::Ref Filtering::give(ir::Ref weighed) const {
    return rule_ == FilterRule::floats ? weighed : code_.make(ir::Op::fence, {times(weighed, 1.0 / 255)});
}

}  // namespace weft
