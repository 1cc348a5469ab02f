#pragma once

#include "plan/graph_lowering.h"

/// These functions lower what is particular to the parts of a model: which are drawn, their maps and their poses.
namespace weft {

/// Returns whether a draw's `parts`, and the `when` of its `materials`, let one part through.
bool is_drawn(const DrawSite& site, const Scope& scope, std::optional<int> iteration);

Sampling sampling_of(const TextureMap& map);

/// Gives `a_texcoord` the coordinates of the first map that the call's shaders read. A shader that reads only an
/// occlusion map then works, whichever set of coordinates the file gives that map.
void follow_first_map(DrawCall& call, const DrawSite& site);

/// Has the draw's animation pose the call's vertices, unless it leaves this part still.
void animate(DrawCall& call, const DrawSite& site, const Scope& scope, std::optional<int> iteration);

}  // namespace weft
