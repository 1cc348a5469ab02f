#pragma once

#include "plan/graph_lowering.h"

/// These functions lower stored buffers, which are those that passes name in `storage`.
namespace weft {

/// Gives each stored buffer the version that it starts as. Throws a Failure if one is too large.
void declare_buffers(GraphLowering& lowering);

/// Returns how many elements a stored buffer has. That is part of the plan's structure.
int stored_count(const GraphLowering& lowering, Id<Buffer> buffer);

/// Returns where a draw finds one of its attributes.
StoredAttribute stored_attribute(GraphLowering& lowering, const PassAction& action, Id<Buffer> buffer,
                                 const BufferAttribute& attribute);

/// Returns what a Declared version holds in one frame.
std::vector<std::uint32_t> declared_words(const Plan& plan, Id<Version> version, const Numbers& numbers);

}  // namespace weft
