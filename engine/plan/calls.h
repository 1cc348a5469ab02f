#pragma once

#include "plan/graph_lowering.h"

namespace weft {

enum class CopyKind { color, depth, unsigned_integers, signed_integers, decode_srgb, encode_srgb };

/// Returns a pass's program, with its uniforms, its samplers and the blocks that it only reads bound.
ProgramCall bind_program(GraphLowering& lowering, const PassAction& action, const RasterState& state,
                         const DrawSite& site);

/// Returns a pass's draw calls, with everything that their programs use bound.
std::vector<DrawCall> draw_calls(GraphLowering& lowering, const PassAction& action, const RasterState& state);

/// Returns the call that copies a version over a whole target, of colour or of depth.
DrawCall copy_call(Id<Version> source, Sampling sampling, CopyKind kind);

/// Returns a version of an integer format as one of colours, which can be saved or shown, by adding a step. With
/// `as_stored`, integers of 8 or 16 bits become the normalised format that has the same bits. All others become floats.
Id<Version> integers_as_colors(Id<Version> version, bool as_stored, Plan& plan);

/// Returns one of the library's own shaders.
std::shared_ptr<const Shader> library_shader(Stage stage, std::string_view file_name);

/// Returns how an attachment is sampled unless an input says otherwise.
Sampling sampling_of(const Attachment& attachment);

/// Stores holds what a pass has in `images`, and what it writes of its `storage`.
struct Stores {
    std::vector<Target> targets;
    std::vector<StorageBinding> images, blocks;
    std::optional<ImageLayout> first_image;

    void add_to(ProgramCall& call) const;
};

/// The subresources that the pass stores to then hold the results of the targets.
Stores bind_stores(GraphLowering& lowering, const PassAction& action);

/// Returns a compute pass, with everything that its shader uses bound. Its targets then hold its results.
Dispatch lower_dispatch(GraphLowering& lowering, const PassAction& action);

/// Adds the step that turns a `counted` buffer's count into the arguments of an indirect draw, and returns those.
Id<Version> add_draw_command(GraphLowering& lowering, const PassAction& action, Id<Buffer> buffer,
                             const MeshPart& part);

}  // namespace weft
