#pragma once

#include "plan/plan.h"

namespace weft {

/// OpenGL does not order what a shader stores to an image or a buffer against later uses, unless glMemoryBarrier names
/// the way in which it will be used. This gives each Dispatch the barriers that its stores need: `before` it, against
/// whatever last used that memory, and `after` it, for every way in which its results or their memory are next used, in
/// this frame or a later one. No step relies on another's barriers, so any may be skipped.
void place_barriers(Plan& plan);

}  // namespace weft
