#pragma once

#include <span>

#include "graph/graph.h"

namespace weft {

/// Which attachments can affect any of `results`, those included, in any frame and whatever the params are.
IdVector<bool, Attachment> attachments_feeding(const Graph& graph, std::span<const Id<Attachment>> results);

}  // namespace weft
