#pragma once

#include <functional>

#include "optimize/kernel/code.h"

namespace weft::ir {

using Values = IdVector<double, Node>;

/// Gives the value of a node that the code does not compute: a live parameter, a varying or a texture's channel.
using Source = std::function<double(const Node&)>;

/// Gives what is to be used in place of the value that a node came to.
using Nudge = std::function<double(const Node&, double value)>;

/// Runs the nodes on the processor for one pixel, and sets their entries in `values`. Returns false if one of them
/// is beyond the processor, as a loop or a derivative is.
bool interpret(const Code& code, const Refs& nodes, const Source& source, Values& values, const Nudge& nudge = {});

}  // namespace weft::ir
