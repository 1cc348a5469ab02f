#pragma once

#include <vector>

#include "optimize/driver/model.h"

/// These are the rows of colours from which a DriverModel learns how a driver rounds.
namespace weft {

/// This draws ties, numbers just beside them, and numbers that no format holds.
Experiment store_experiment(Format format);
/// This draws those, and then NaNs, infinities and the largest float.
Experiment extremes_experiment(Format format);
Experiment blend_experiment(Format format, const BlendMode& blend);
/// This filters a row that tells whether the driver follows that rule.
Experiment filter_experiment(Format format, FilterRule rule);

/// Gives what drawing and blending an experiment's colours would leave if the driver followed those rules, by running
/// the code that a fused shader would have.
std::vector<Rgba> predict(const Experiment& experiment, StoreRule store_rule, BlendRule blend_rule);

/// Gives what filtering an experiment's colours would give, to within `filter_tolerance`.
std::vector<Rgba> predict(const Experiment& experiment, FilterRule rule);
inline constexpr float filter_tolerance = 0x1p-21F;

}  // namespace weft
