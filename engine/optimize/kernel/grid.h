#pragma once

#include "optimize/kernel/kernel.h"

namespace weft::ir {

/// Says that a number is `x * column + y * row + offset + k * stride`, where the column and row are the pixel's and
/// k is some whole number.
struct Grid {
    double x = 0;
    double y = 0;
    double offset = 0;
    double stride = 0;  ///< It is 0 if there is no k.
    /// Rounding can take the number this far from there.
    double error = 0;

    /// Tells whether every pixel's number is so far from a whole one that rounding cannot change its `floor`.
    bool has_certain_floor() const;
};

using Grids = IdVector<std::optional<Grid>, Node>;

Grids find_grids(const Kernel& kernel);

}  // namespace weft::ir
