#pragma once

#include <functional>
#include <optional>
#include <string>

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

/// Bounds how far GLSL that is written from the kernel can be from the author's shader, given the same inputs.
RewriteError rewrite_error(const Kernel& kernel, std::span<const Reads> reads, const LiveRanges& live_ranges);

/// Gives the errors in the outputs that an error in every texel of one texture causes, in proportion to that error.
/// It gives nothing if the texture decides a branch, a rounding or where to read, or goes round a loop.
std::optional<OutputErrors> propagate_error(const Kernel& kernel, std::uint32_t texture, const Error& error,
                                            const LiveRanges& live_ranges);

/// Gives the range that these analyses assume for a channel whose own may be open.
Range usual_color(const Range& range);

}  // namespace weft::ir
