#pragma once

#include "plan/graph_lowering.h"

namespace weft {

enum class CopyKind { color, depth, decode_srgb, encode_srgb };

/// Returns a pass's program, with its uniforms, its samplers and the blocks that it only reads bound.
ProgramCall bind_program(GraphLowering& lowering, const PassAction& action, const RasterState& state,
                         const DrawSite& site);

/// Returns a pass's draw calls, with everything that their programs use bound.
std::vector<DrawCall> draw_calls(GraphLowering& lowering, const PassAction& action, const RasterState& state);

/// Returns the call that copies a version over a whole target, of colour or of depth.
DrawCall copy_call(Id<Version> source, Sampling sampling, CopyKind kind);

/// Returns one of the library's own shaders.
std::shared_ptr<const Shader> library_shader(Stage stage, std::string_view file_name);

/// Returns how an attachment is sampled unless an input says otherwise.
Sampling sampling_of(const Attachment& attachment);

/// Returns a compute pass, with everything that its shader uses bound. Its targets then hold its results.
Dispatch lower_dispatch(GraphLowering& lowering, const PassAction& action);

/// Adds the step that turns a `counted` buffer's count into the arguments of an indirect draw, and returns those.
Id<Version> add_draw_command(GraphLowering& lowering, const PassAction& action, Id<Buffer> buffer,
                             const MeshPart& part);

}  // namespace weft
