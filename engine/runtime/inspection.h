#pragma once

#include <cstdint>
#include <list>
#include <memory>
#include <span>
#include <vector>

#include "runtime/pipeline_state.h"

namespace weft {

/// Draws a frame a second time, as it is written, to keep versions that its own plan does not. Looking at a frame
/// thus never changes how it is optimised or how long it takes.
class Inspection {
public:
    /// The plan of a frame as it is written. It is made again only for another `plan_number`.
    const Plan& lower(PipelineState& source, const Moment& moment, std::uint64_t plan_number);
    /// Draws that plan again, and gives a texture for each of `versions`.
    std::vector<unsigned> draw(std::span<const std::size_t> versions, const Moment& moment,
                               const IdVector<SuppliedTexture, Texture>& textures, Executor& executor);

private:
    struct Probe {
        std::uint64_t plan_number = 0;
        std::vector<std::size_t> versions;
        std::shared_ptr<const Plan> plan;
        std::shared_ptr<PreparedPlan> prepared;
    };
    const Probe& probe_for(std::span<const std::size_t> versions, Executor& executor);

    Plan written_;
    std::uint64_t plan_number_ = 0;
    std::shared_ptr<const Graph> graph_;
    std::uint64_t max_memory_ = 0;
    /// The most recently used first. Those of earlier plans stay a while, to keep their programs compiled.
    std::list<Probe> probes_;
};

}  // namespace weft
