#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>

#include "graph/format.h"
#include "graph/state.h"
#include "optimize/kernel/code.h"
#include "optimize/lift/listing.h"
#include "weft/image.h"

/// Runs a shader's SPIR-V once, on nodes in the place of numbers. That alone inlines its functions, takes its
/// variables apart, folds what is known, drops the branches that are not taken, and unrolls its loops.
namespace weft::ir {

/// TextureFacts holds what is known of the image behind a `texture` node.
struct TextureFacts {
    ImageLayout layout;
    Sampling sampling;
    ChannelRanges channels;
};

/// A Port is an input, uniform or sampler of a plain type, by its name in OpenGL.
struct Port {
    std::string name;
    bool is_input = false;
    std::optional<GlslType> type;  ///< A sampler has none.
};

struct Environment {
    /// Gives a port's scalars, or a `texture` node. Nothing makes them undefined.
    std::function<Refs(const Port&)> supply;
    std::vector<TextureFacts> textures;
    /// A loop stays a loop if unrolling it would make more than this many nodes.
    std::size_t unroll_limit = 0;
    /// This takes the place of `unroll_limit` for a loop that some pixels skip.
    std::size_t skippable_unroll_limit = 0;
    /// A loop stays a loop if it makes more rounds than this.
    std::size_t round_limit = 1024;
    /// It gives up after this many instructions.
    std::size_t effort_limit = 0;
};

struct Evaluation {
    /// The outputs are listed by their names in OpenGL.
    std::map<std::string, Refs> outputs;
    Ref discarded;
    /// This many instructions were run.
    std::size_t effort = 0;
    /// This many were passed over, in branches that uniforms or sizes ruled out.
    std::size_t skipped = 0;
    /// This many rounds were unrolled, of loops whose ends depend on uniforms or sizes.
    std::size_t rounds_unrolled = 0;
    bool unrolled_any = false;
    /// These are the indices of the textures that were read or measured.
    std::set<std::uint32_t> textures_used;
    /// An array is indexed by something other than a literal.
    bool indexes_array = false;
    /// If it is not empty, the shader does something undefined that only its own text is sure to repeat.
    std::string obstacle;
};

/// Throws Unsupported.
Evaluation evaluate(const Listing& listing, const Environment& environment, Code& code);

}  // namespace weft::ir
