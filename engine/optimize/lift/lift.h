#pragma once

#include "optimize/kernel/grid.h"
#include "optimize/lift/corners.h"
#include "optimize/lift/evaluate.h"
#include "plan/step.h"

namespace weft::ir {

/// How much of what is known about a call goes into its kernel.
enum class Lifting {
    /// Uniforms that hold still, sizes and ranges are folded in, and loops are unrolled.
    specialised,
    /// The kernel has the author's operations on the author's uniforms, so a driver has no cause to round it otherwise.
    /// Only the branches that those uniforms rule out are gone. The shader must have no obstacle when it is
    /// specialised.
    verbatim
};

struct LiftRequest {
    const Listing& shader;
    const DrawCall& call;
    Lifting lifting = Lifting::specialised;
    Raster raster;
    std::size_t color_count = 0;
    /// These are its vertex shader's outputs, if it draws the full-screen triangle.
    const Planes* planes = nullptr;
    /// Its `supply` is left to `lift`.
    Environment environment;
};

struct Lifted {
    Kernel kernel;
    /// The author's shader does this much more work for each pixel than the kernel, in the units of OpInfo::cost.
    double saving = 0;
    /// This much of that is in branches that the uniforms rule out.
    double work_skipped = 0;
    std::size_t effort = 0;
    /// This counts the rounds of the loops whose ends the uniforms settle.
    std::size_t rounds_unrolled = 0;
    bool unrolled_any = false;
    /// It draws the full-screen triangle, and needs nothing that the default vertex shader does not give.
    bool plain_triangle = false;
    /// It indexes an array by something other than a literal.
    bool indexes_array = false;
    /// These are the textures that the branches it takes read or measure.
    std::set<std::uint32_t> textures_used;
    /// This says why GLSL written from the kernel could not stand in for the author's, if it could not. What the kernel
    /// says of reads and ranges holds either way.
    std::string obstacle;
};

/// Turns a call's fragment shader into a kernel. Throws Unsupported.
Lifted lift(LiftRequest request);

}  // namespace weft::ir
