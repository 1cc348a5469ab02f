#pragma once

#include <array>
#include <map>

#include "optimize/kernel/reads.h"

namespace weft::ir {

/// A Tap is a read at a fixed distance from the pixel, in a texture of the target's size, of twice that, or of a
/// half, a third or a quarter. Along each axis it is at `scale * pixel + offset`, in texels from the centre of the
/// first. Between two centres, it weighs those texels as a linear filter does.
struct Tap {
    double scale = 1;
    std::array<double, 2> offset{};
    /// The shader keeps it inside the texture, so the sampler's wrap does not apply.
    bool is_clamped = false;
    /// It takes the texel at or before that place, so that several pixels get the same one.
    bool is_floored = false;

    /// Gives where it is for a column or a row of the target.
    double place(int axis, int pixel) const;
    /// Tells whether it is anywhere but under the pixel, along that axis.
    bool reaches_along(int axis) const { return scale != 1 || offset.at(axis) != 0; }
};

/// A Footprint says which texels a kernel's pixel depends on.
struct Footprint {
    /// A read between texels is among these only if its node `may_weigh_texels`.
    std::map<Ref, Tap> taps;
    /// These are the live nodes in order, less those that only work out where the taps are.
    Refs nodes;
};

Footprint find_footprint(const Kernel& kernel);

/// A WeightError bounds what rounding a read's coordinates does to a filter that works in floats, in two ways that
/// both hold. A relative error is for texels of one sign, and an absolute one is for texels up to 1.
struct WeightError {
    /// This is a share of the result where it can be, which suits a wide range.
    Error by_result;
    /// This is a share of the range, which suits a narrow one.
    Error by_range;
};

/// A Weighable is a read at a fixed place between texels.
struct Weighable {
    Tap tap;
    WeightError error;
    /// That rounding cannot change its weights, if they are then rounded to 256ths.
    bool has_certain_byte_weights = true;
};

std::map<Ref, Weighable> find_weighable_reads(const Kernel& kernel);

/// Tells whether any of those nodes is of that operation.
bool has_op(const Code& code, const Refs& nodes, Op op);

}  // namespace weft::ir
