#pragma once

#include "optimize/kernel/grid.h"
#include "optimize/lift/corners.h"
#include "optimize/lift/evaluate.h"
#include "plan/step.h"

namespace weft::ir {

struct LiftRequest {
    const Listing& shader;
    const DrawCall& call;
    Raster raster;
    std::size_t color_count = 0;
    /// Those of its vertex shader, if it draws the full-screen triangle.
    const Planes* planes = nullptr;
    /// Its `supply` is left to `lift`.
    Environment environment;
};

struct Lifted {
    Kernel kernel;
    /// The work for each pixel that the author's shader does and the kernel does not, in the units of OpInfo::cost.
    double saving = 0;
    std::size_t effort = 0;
    std::size_t rounds_unrolled = 0;
    bool dropped_branches = false;
    /// It draws the full-screen triangle, and needs nothing that the default vertex shader does not give.
    bool plain_triangle = false;
    /// Why GLSL written from the kernel could not stand in for the author's, if it could not. What the kernel says of
    /// reads and ranges holds either way.
    std::string obstacle;
};

/// Turns a call's fragment shader, with what is known of its uniforms and textures, into a kernel. Throws Unsupported.
Lifted lift(LiftRequest request);

}  // namespace weft::ir
