#pragma once

#include "base/diagnostics.h"

namespace weft::code {

// A pass against its shaders.
inline constexpr Code missing_fragment{"missing-fragment"};
inline constexpr Code undeclared_uniform{"undeclared-uniform"};
inline constexpr Code undeclared_sampler{"undeclared-sampler"};
inline constexpr Code undeclared_image{"undeclared-image"};
inline constexpr Code undeclared_block{"undeclared-block"};
inline constexpr Code undeclared_vertex_input{"undeclared-vertex-input"};
inline constexpr Code missing_uniform{"missing-uniform"};
inline constexpr Code uniform_type{"uniform-type"};
inline constexpr Code missing_input{"missing-input"};
inline constexpr Code sampler_type{"sampler-type"};
inline constexpr Code missing_image{"missing-image"};
inline constexpr Code image_type{"image-type"};
inline constexpr Code missing_storage{"missing-storage"};
inline constexpr Code missing_attribute{"missing-attribute"};
inline constexpr Code attribute_type{"attribute-type"};
inline constexpr Code unknown_material{"unknown-material"};
inline constexpr Code fragment_output{"fragment-output"};
inline constexpr Code wrong_primitive{"wrong-primitive"};

// One stage against another.
inline constexpr Code missing_varying{"missing-varying"};
inline constexpr Code varying_mismatch{"varying-mismatch"};
inline constexpr Code uniform_conflict{"uniform-conflict"};

// Targets and declarations.
inline constexpr Code target_format{"target-format"};
inline constexpr Code repeated_target{"repeated-target"};
inline constexpr Code missing_target{"missing-target"};
inline constexpr Code misplaced_key{"misplaced-key"};
inline constexpr Code degenerate_camera{"degenerate-camera"};
inline constexpr Code unknown_viewer_key{"unknown-viewer-key"};

// Legal, but almost surely wrong.
inline constexpr Code viewer_key_clash{"viewer-key-clash", Severity::warning};
inline constexpr Code unused_result{"unused-result", Severity::warning};
inline constexpr Code output_not_written{"output-not-written", Severity::warning};
inline constexpr Code pointless_clear{"pointless-clear", Severity::warning};
inline constexpr Code unused_history{"unused-history", Severity::warning};
inline constexpr Code blended_before_opaque{"blended-before-opaque", Severity::warning};
inline constexpr Code blending_writes_depth{"blending-writes-depth", Severity::warning};
inline constexpr Code stencil_never_marked{"stencil-never-marked", Severity::warning};
inline constexpr Code no_depth_test{"no-depth-test", Severity::warning};
inline constexpr Code no_camera{"no-camera", Severity::warning};
inline constexpr Code instance_id_is_zero{"instance-id-is-zero", Severity::warning};
inline constexpr Code ignored_sampling{"ignored-sampling", Severity::warning};
inline constexpr Code unused_param{"unused-param", Severity::warning};
inline constexpr Code accidental_param{"accidental-param", Severity::warning};

}  // namespace weft::code
