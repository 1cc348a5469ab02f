#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "weft/image.h"

namespace weft {

/// What a graph compiles to for one frame. A pass or attachment inside a use is named as in "bloom/glow".
struct PlanSummary {
    /// A texture, or what one write left in an attachment.
    struct Version {
        enum class Origin { written, previous_frame, texture };

        std::string name;
        std::string format;
        Extent size;
        int samples = 1;
        Origin origin = Origin::written;
        /// Which of the plan's GL textures holds it. None for an input, or for one that was optimised away.
        std::optional<std::size_t> slot;
    };

    struct Step {
        enum class Kind { draw, clear, resolve };

        Kind kind = Kind::draw;
        /// More than one if they were fused; none for a clear or a resolve that passes only imply.
        std::vector<std::string> passes;
        std::vector<std::size_t> reads;  ///< Indices of `versions`.
        std::vector<std::size_t> writes;
        /// A number for each of `passes`, whose names may repeat. A pass has the same one optimised or not.
        std::vector<std::size_t> pass_ids;
    };

    /// Something that the optimiser did, or declined to do.
    struct Decision {
        std::string optimisation;
        bool applied = false;
        std::vector<std::string> passes;
        std::string reason;
        std::vector<std::size_t> pass_ids;
    };

    std::vector<Version> versions;
    std::size_t result = 0;
    bool linear = false;      ///< The result is linear light.
    std::vector<Step> steps;  ///< In the order that they run.
    /// Passes that are switched on, but that no step needs to run.
    std::vector<std::string> culled;
    std::vector<Decision> decisions;
    /// Params that may be compiled in as constants. Setting one compiles again, once.
    std::vector<std::string> folded_params;
    std::uint64_t attachment_bytes = 0;
};

}  // namespace weft
