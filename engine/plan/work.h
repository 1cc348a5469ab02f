#pragma once

#include "plan/graph_lowering.h"

/// These functions limit what a plan asks of the driver in one frame. Each function throws a Failure past its limit.
namespace weft {

/// Counts the calls of a draw that is not instanced: one for each instance.
void count_separate_calls(GraphLowering& lowering, Scalar instances, const Location& at);

/// Counts the memory and the arithmetic that an attribute's elements take to make.
void count_instance_data(GraphLowering& lowering, const Buffer& buffer, const BufferAttribute& attribute,
                         Scalar instances);

}  // namespace weft
