#pragma once

#include <span>

#include "graph/graph.h"

namespace weft {

/// Feeding flags the attachments and buffers that a result depends on. It has no part in ordering.
struct Feeding {
    IdVector<bool, Attachment> attachments;
    IdVector<bool, Buffer> buffers;
};

/// Returns what can affect any of `results`, those included, in any frame and whatever the params are.
Feeding find_feeding(const Graph& graph, std::span<const Id<Attachment>> results);

}  // namespace weft
