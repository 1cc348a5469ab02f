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

    /// Gives the range of its `fract`, if every pixel's number is so far from a whole one that rounding cannot change
    /// its `floor`.
    std::optional<Range> certain_fraction() const;
};

using Grids = IdVector<std::optional<Grid>, Node>;

/// A Phase picks one pixel from each square of `period` by `period`. A Grid's column and row then count the squares.
struct Phase {
    int period = 1;
    int x = 0;
    int y = 0;
};

Grids find_grids(const Kernel& kernel, const Phase& phase = {});

}  // namespace weft::ir
