#pragma once

#include <map>

#include "plan/plan.h"

namespace weft {

/// Works out whether the result of a plan, as it is written, is straight or premultiplied.
///
/// Blending (1, 0, 0, 0.5) over transparent black leaves (0.5, 0, 0, 0.5), and so does resolving a pixel that a red
/// triangle half covers. Saved as straight, both would be a dark red. Such an image stays premultiplied through the
/// library's shaders, but nothing is known of what the author's own shaders make of it. `stated` holds the results of
/// used graphs that have an `alpha` key.
Alpha infer_alpha(const Plan& plan, const std::map<Id<Version>, Alpha>& stated);

}  // namespace weft
