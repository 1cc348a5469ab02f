#pragma once

#include "plan/graph_lowering.h"

/// Buffers that passes name in `storage`.
namespace weft {

/// Gives each the version that it starts as. Throws a Failure if one is too large.
void declare_buffers(GraphLowering& lowering);

/// How many elements one has. That is part of the plan's structure.
int stored_count(const GraphLowering& lowering, Id<Buffer> buffer);

/// Where a draw finds one of its attributes.
StoredAttribute stored_attribute(GraphLowering& lowering, const PassAction& action, Id<Buffer> buffer,
                                 const BufferAttribute& attribute);

/// What a Declared version holds in one frame.
std::vector<std::uint32_t> declared_words(const Plan& plan, Id<Version> version, const Numbers& numbers);

}  // namespace weft
