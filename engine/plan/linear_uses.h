#pragma once

#include "plan/calls.h"
#include "plan/graph_lowering.h"

// A graph that works in linear light gives the same picture under `use` as it does alone, whether or not its caller is
// linear, and so does one that does not. Where the two differ, pictures are decoded or encoded as they pass between.
namespace weft {

/// Returns whether a used graph is linear. One that does not say takes after the caller whose images it works on.
bool is_linear_use(const GraphLowering& outer, const UseAction& action);

/// Returns the version that a used graph's texture gets for an input, and adds a step if it has to be converted.
Id<Version> pass_input(GraphLowering& outer, const UseAction& action, const Input& input, const GraphLowering& inner,
                       Id<Texture> texture);

/// Returns how a used graph's result is copied to its caller's `color`.
CopyKind result_conversion(const GraphLowering& outer, const UseAction& action, const GraphLowering& inner);

}  // namespace weft
