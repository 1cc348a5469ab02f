#pragma once

#include <functional>
#include <optional>
#include <set>
#include <string>

#include "optimize/kernel/footprint.h"
#include "optimize/kernel/kernel.h"
#include "optimize/kernel/reads.h"

/// Follows errors through a kernel, to bound what rewriting its shader can do to the picture.
///
/// A bound needs the size of each number. Where a range is open, these analyses assume that a texture holds colours
/// from 0 to 16, and that a varying is within 1,024 of 0. The caller gives the ranges of live uniforms.
namespace weft::ir {

/// This has an entry for each output location and channel.
using OutputErrors = std::vector<std::array<Estimate, 4>>;

/// Gives the range of a parameter that can change between frames.
using LiveRanges = std::function<Range(const Node&)>;

struct RewriteError {
    /// These hold only if `unbounded` is empty.
    OutputErrors outputs;
    /// This says why nothing bounds the difference, as a clause about the shader.
    std::optional<std::string> unbounded;
    /// Rounding is magnified until it decides whole pixels, as in `fract(sin(x) * 43758.5)`.
    bool chaotic = false;
};

/// Liberties are the ways in which a kernel may part from its shader, so that it can be tiled.
struct Liberties {
    /// A compute shader has no varyings, and must divide the pixel's place by the target's size to get `v_texcoord`.
    /// That rounds otherwise than the rasteriser does.
    bool computes_texcoord = false;
    /// These filtered reads may become weights on their texels, with the errors that `find_weighable_reads` gives.
    std::map<Ref, WeightError> weighed_reads;
    /// This chooses which of those bounds is followed.
    bool bounds_weights_by_range = false;
};

/// Bounds how far GLSL that is written from the kernel can be from the author's shader, given the same inputs.
RewriteError rewrite_error(const Kernel& kernel, std::span<const Reads> reads, const LiveRanges& live_ranges,
                           const Liberties& liberties = {});

/// Gives the errors in the outputs that an error in every texel of one texture causes, in proportion to that error.
/// It gives nothing if the texture decides a branch, a rounding or where to read, or goes round a loop.
std::optional<OutputErrors> propagate_error(const Kernel& kernel, std::uint32_t texture, const Error& error,
                                            const LiveRanges& live_ranges);

/// Gives the range that these analyses assume for a channel whose own may be open.
Range usual_color(const Range& range);

// Ranges cannot answer these questions, so they run a kernel on the processor for a few hundred seeded pixels: flat
// greys, flat colours and noise. So they are estimates, and they give the cautious answer if the kernel cannot be run.

/// Estimates whether an output often lies exactly between two of an integer format's `steps`.
///
/// A last-bit difference changes a stored byte only where the value is that near to a tie. For most arithmetic this
/// happens by chance, to about one pixel in ten thousand. But bytes times 0.5 are on a tie half of the time, and so
/// is a whole flat area.
bool lands_on_ties(const Kernel& kernel, std::size_t location, double steps);

/// Estimates whether moving each operation's last bit changes many pixels visibly, as it does for a hash.
bool magnifies_rounding(const Kernel& kernel);

/// Finds the constants whose effect depends on whether the driver knows them.
///
/// A driver that sees a literal takes short cuts, such as `x * 0 = 0` and `pow(x, 2) = x * x`, that it does not take
/// for a uniform. Those give other results for a NaN, an infinity or a negative base. So such a constant must reach the
/// driver as it did in the author's shader.
std::set<Ref> constants_with_short_cuts(const Kernel& kernel);

}  // namespace weft::ir
