#pragma once

#include "plan/graph_lowering.h"

namespace weft {

/// Returns a compute pass, with everything that its shader uses bound. Its targets then hold its results.
Dispatch lower_dispatch(GraphLowering& lowering, const PassAction& action);

/// Adds the step that turns a `counted` buffer's count into the arguments of an indirect draw, and returns those.
Id<Version> add_draw_command(GraphLowering& lowering, const PassAction& action, Id<Buffer> buffer,
                             const MeshPart& part);

}  // namespace weft
