#pragma once

#include "optimize/optimize.h"
#include "runtime/loaded_graph.h"

/// The way from a loaded graph to a plan that can run.
namespace weft {

/// A frame's inputs, and those of the frame before it.
struct Moment {
    FrameInputs now;
    FrameInputs before;

    /// For a frame that does not follow one that was drawn: only the clock has moved.
    static Moment alone(const FrameInputs& now);
};

/// A structure, with the formulas that its numbers refer to.
struct Evaluated {
    std::shared_ptr<Formulas> formulas;
    Structure structure;
};

enum class Expansion { what_runs, everything };

Evaluated evaluate_graph(const LoadedGraph& loaded, std::optional<Extent> size, const Moment& moment,
                         Expansion expansion, Resources& resources, Diagnostics& diagnostics);

/// The plan as the graph is written, with no slots.
Plan lower_graph(const LoadedGraph& loaded, const Evaluated& evaluated);

/// Throws a Failure if a plan's slots need more memory than is allowed.
void require_memory(const Plan& plan, const Graph& graph, std::uint64_t max_memory);

}  // namespace weft
