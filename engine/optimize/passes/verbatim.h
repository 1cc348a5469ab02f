#pragma once

#include <optional>
#include <string>

#include "optimize/workspace.h"

namespace weft {

/// Gives a call a verbatim kernel in place of its specialised one, so that it can be fused, or lose its idle branches,
/// where there is no room for error. Returns why not, if it cannot.
std::optional<std::string> make_verbatim(Workspace& workspace, const Step& step, const DrawCall& call);

}  // namespace weft
