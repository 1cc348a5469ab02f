#pragma once

#include <string>
#include <vector>

#include <weft/pipeline.h>

namespace weft::viewer {

/// The nearest value that the param can take, with no digits that are only rounding error.
ParamValue fitted(const ParamInfo& param, ParamValue value);
/// The same, at a whole number of the param's steps from its default, if it has a step.
ParamValue snapped(const ParamInfo& param, ParamValue value);
/// Its value some presses of a key on. With no `step`, a press is a fiftieth of its range, or 1 for an int.
/// An enum goes round its values.
ParamValue nudged(const ParamState& param, int presses);

/// The `--set` options for the params that are not at their defaults, quoted for a POSIX shell.
std::string set_options(const std::vector<ParamState>& params);

}  // namespace weft::viewer
