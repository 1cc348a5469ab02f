#pragma once

#include <optional>
#include <string>

#include "optimize/workspace.h"

/// When fusing keeps the image. Each of these says what stands in the way, in words for the graph's author.
namespace weft {

using Obstacle = std::optional<std::string>;

/// Whether a shader can work out what the step leaves in its targets, given what they held at the same pixel.
/// The error of imitating its blend is another matter.
Obstacle cannot_imitate(Workspace& workspace, const Step& step);

/// Whether the step could take that version from a variable, wherever it samples it or draws over it.
Obstacle cannot_absorb(Workspace& workspace, const Step& reader, Id<Version> version);

bool draws_over(const Step& step, Id<Version> version);

}  // namespace weft
