#pragma once

#include <memory>

#include "graph/evaluate/structure.h"
#include "plan/plan.h"

namespace weft {

struct LowerOptions {
    /// The attachment whose final contents are the result.
    Id<Attachment> result = Graph::output;
    /// Whether `output` is linear light.
    bool linear = false;
    /// How often each of the root's textures is replaced.
    IdVector<Pace, Texture> texture_paces;
    std::vector<HostElements> hosted;
};

/// Turns the structure of a graph that has passed checking into steps: each pass as it is written, with only the
/// clears and copies that can show. The plan gets the structure's `formulas`, and no slots yet. Throws a Failure for
/// a wrong instance count.
Plan lower(const Structure& structure, std::shared_ptr<const Formulas> formulas, const LowerOptions& options);

}  // namespace weft
