#pragma once

#include "plan/run.h"

namespace weft {

/// A pass's draw calls, with everything that their programs use bound.
std::vector<DrawCall> draw_calls(Run& run, const Action& action, const RasterState& state);

/// The call that copies a version over a whole target, of colour or of depth.
DrawCall copy_call(Id<Version> source, Sampling sampling, bool to_depth);

/// How an attachment is sampled unless an input says otherwise.
Sampling sampling_of(const Attachment& attachment);

}  // namespace weft
