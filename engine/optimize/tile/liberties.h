#pragma once

#include <optional>

#include "optimize/kernel/error_analysis.h"
#include "optimize/workspace.h"

/// A tiled shader has no varyings, and shares only unfiltered reads. These are the changes that make a kernel fit.
namespace weft {

/// Gives the liberties that a step's kernel would need to be tiled, if it needs any.
std::optional<ir::Liberties> liberties_for_tiling(const Workspace& workspace, const Step& step);
/// Changes a fragment's kernel so that it takes them.
void take_liberties(Fragment& fragment, const ir::Liberties& liberties);

/// Tells whether a step enlarges an image of bytes, by reads that a tile could share, and filters nothing wider. It
/// asks nothing of the driver.
bool enlarges_bytes(const Workspace& workspace, const Step& step);
/// Gives the liberties that change no bit, and so need nothing from the error budget.
ir::Liberties exact_liberties(const Workspace& workspace, const Step& step);

}  // namespace weft
