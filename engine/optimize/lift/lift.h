#pragma once

#include <map>
#include <string>

#include "optimize/kernel/grid.h"
#include "optimize/kernel/kernel.h"
#include "optimize/lift/evaluate.h"
#include "optimize/lift/listing.h"
#include "plan/step.h"

namespace weft::ir {

/// Returns the numbers that a call gives a uniform. There are none for one that the shader never uses.
Refs uniform_of(Code& code, const DrawCall& call, const Port& port);

/// Planes has each scalar of each of a vertex shader's outputs, by name. One that depends on a live value has none.
using Planes = std::map<std::string, std::vector<std::optional<Plane>>>;

/// Runs a full-screen pass's vertex shader on the three corners. Gives nothing unless it leaves them where they were.
std::optional<Planes> follow_corners(const Listing& vertex_shader, const DrawCall& call);

/// Lifting says how much of what is known about a call goes into its kernel.
enum class Lifting {
    /// Uniforms that hold still, sizes and ranges are folded in, and loops are unrolled.
    specialised,
    /// The kernel has the author's operations on the author's uniforms, so a driver has no cause to round it otherwise.
    /// Only the branches that those uniforms rule out are gone. The shader must have no obstacle when it is
    /// specialised.
    verbatim,
    /// This is verbatim too, but it unrolls loops that a driver may keep. What a loop's variable gives a constant is of
    /// unknown provenance.
    verbatim_unrolled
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
    /// A verbatim kernel has lost a branch that floats came through.
    bool pruned_floats = false;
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

/// Takes out of a verbatim kernel the branches that its uniforms rule out, and changes no other arithmetic. A value
/// that came through such a branch stays hidden from the driver's algebra, as the branch hid it.
/// Returns whether any float came through one.
bool prune_branches(Kernel& kernel);

}  // namespace weft::ir
