#pragma once

// For each frame, Weft turns a graph into a plan: the steps that really run, and the images that they read and write.
// A PlanSummary is a copy of that plan for tools to show, as `weft plan` and the viewer's inspector do.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "weft/image.h"

namespace weft {

/// PlanDetails asks for the parts of a PlanSummary that are too large to give every time.
struct PlanDetails {
    /// If this is true, each step has its `shaders`.
    bool shaders = false;
    /// The optimisation with this name has its `listing`. With "all", each of them does.
    std::string list_after;
};

/// A PlanSummary describes one frame's plan. A pass or attachment inside a `use` is named as in "bloom/glow".
struct PlanSummary {
    /// A Version is a texture, or what one write left in an attachment or a buffer. Two writes make two versions.
    struct Version {
        enum class Origin { written, previous_frame, texture };
        /// A `table` is any 3D texture: a look-up table or a volume.
        enum class Shape { image, cube_map, table, buffer, array, cube_array };

        std::string name;
        std::string format;  ///< The format is spelt as in a graph, such as "rgba16f".
        Extent size;
        int samples = 1;
        Origin origin = Origin::written;
        /// Versions with the same slot share one OpenGL texture. An input or an optimised-away version has no slot.
        std::optional<std::size_t> slot;
        /// A buffer cannot be inspected, and has no format or size but its `bytes`.
        Shape shape = Shape::image;
        std::uint64_t bytes = 0;
        int layers = 1;  ///< This counts its layers, faces or slices.
        int levels = 1;

        bool is_image() const { return shape != Shape::buffer; }
    };

    /// A Part is one level of one layer, face or slice of a version.
    struct Part {
        int level = 0;
        int layer = 0;

        bool operator==(const Part&) const = default;
    };

    /// A Shader is one stage of a step's program, as the driver is given it.
    struct Shader {
        std::string stage;  ///< The stage is named as its files are: "vert", "tesc", "tese", "geom", "frag" or "comp".
        std::string glsl;
    };

    /// A Step is one piece of work that the driver is given.
    struct Step {
        /// A `gather` puts layers or levels together in one texture, or takes one out.
        enum class Kind { draw, clear, resolve, compute, gather };

        Kind kind = Kind::draw;
        /// A step has several passes if they were fused, and none if it is a clear or resolve that they only imply.
        std::vector<std::string> passes;
        std::vector<std::size_t> reads;  ///< Both `reads` and `writes` hold indices into `versions`.
        std::vector<std::size_t> writes;
        /// Names may repeat, so each of `passes` also has a number, which is the same with the optimiser on or off.
        std::vector<std::size_t> pass_ids;
        /// These memory barriers follow a step that stores. Each names the use that waits, such as "texture fetch".
        std::vector<std::string> barriers;
        /// Each different shader of the step's draws is here once, if PlanDetails asked for them.
        std::vector<Shader> shaders;
    };

    /// A Decision records something that the optimiser did to some passes or declined to do, with its reason.
    struct Decision {
        std::string optimisation;
        bool applied = false;
        std::vector<std::string> passes;
        std::string reason;
        std::vector<std::size_t> pass_ids;
    };

    /// An Optimisation records one run of one of the optimiser's parts.
    struct Optimisation {
        std::string name;
        double milliseconds = 0;
        /// This lists the steps and kernels that it left, if PlanDetails asked for that.
        std::string listing;
    };

    std::vector<Version> versions;
    std::size_t result = 0;   ///< The version at this index is the frame's result.
    bool linear = false;      ///< This is true if the result is linear light.
    std::vector<Step> steps;  ///< The steps are in the order in which they run.
    /// Culled passes are those that are switched on, but that no step needs to run.
    std::vector<std::string> culled;
    std::vector<Decision> decisions;
    /// `Pipeline::plan` lists the optimisations here, in the order in which they ran.
    std::vector<Optimisation> optimisations;
    /// These params may be compiled in as constants. Changing one compiles again, once.
    std::vector<std::string> folded_params;
    std::uint64_t attachment_bytes = 0;  ///< All the slots together take this many bytes.
};

}  // namespace weft
