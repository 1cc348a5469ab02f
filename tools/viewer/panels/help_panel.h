#pragma once

#include <vector>

#include <weft/pipeline.h>

#include "viewer/model/geometry.h"

namespace weft::viewer {

/// Every key, in the middle of an area. False once the user has closed it.
bool draw_help(const std::vector<ParamState>& params, const Rect& area);

}  // namespace weft::viewer
