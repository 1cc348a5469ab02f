#pragma once

#include "optimize/kernel/kernel.h"
#include "weft/image.h"

namespace weft::ir {

/// Proves that a number is `x * column + y * row + offset + k * stride`, where the column and row are the pixel's and
/// k is some whole number.
struct Grid {
    double x = 0;
    double y = 0;
    double offset = 0;
    double stride = 0;  ///< 0 if there is no k.
    /// How far rounding can take it from there.
    double error = 0;
};

/// Where a kernel runs.
struct Raster {
    Extent target;
    /// x, y, width and height, if they hold still and are not empty.
    std::optional<std::array<double, 4>> viewport;
};

using Grids = IdVector<std::optional<Grid>, Node>;

Grids find_grids(const Kernel& kernel, const Raster& raster);

}  // namespace weft::ir
