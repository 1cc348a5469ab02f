#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "weft/image.h"

namespace weft {

/// What a graph compiles to for one frame. A pass or attachment inside a use is named as in "bloom/glow".
struct PlanSummary {
    /// A texture, or what one write left in an attachment or a buffer.
    struct Version {
        enum class Origin { written, previous_frame, texture };
        enum class Shape { image, cube_map, table, buffer };

        std::string name;
        std::string format;
        Extent size;
        int samples = 1;
        Origin origin = Origin::written;
        /// Which of the plan's GL textures holds it. None for an input, or for one that was optimised away.
        std::optional<std::size_t> slot;
        /// Only an image can be inspected. A buffer has no format or size but its `bytes`.
        Shape shape = Shape::image;
        std::uint64_t bytes = 0;

        bool is_image() const { return shape == Shape::image; }
    };

    struct Step {
        enum class Kind { draw, clear, resolve, compute };

        Kind kind = Kind::draw;
        /// More than one if they were fused; none for a clear or a resolve that passes only imply.
        std::vector<std::string> passes;
        std::vector<std::size_t> reads;  ///< Indices of `versions`.
        std::vector<std::size_t> writes;
        /// A number for each of `passes`, whose names may repeat. A pass has the same one optimised or not.
        std::vector<std::size_t> pass_ids;
        /// The ways of using a compute step's results that wait for it: "texture fetch", "vertices".
        std::vector<std::string> barriers;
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
