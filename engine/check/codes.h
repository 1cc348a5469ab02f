#pragma once

#include "base/diagnostics.h"

namespace weft::code {

// These are found by comparing a pass with its shaders.
inline constexpr DiagnosticCode missing_fragment{"missing-fragment"};
inline constexpr DiagnosticCode undeclared_uniform{"undeclared-uniform"};
inline constexpr DiagnosticCode undeclared_sampler{"undeclared-sampler"};
inline constexpr DiagnosticCode undeclared_image{"undeclared-image"};
inline constexpr DiagnosticCode undeclared_block{"undeclared-block"};
inline constexpr DiagnosticCode undeclared_vertex_input{"undeclared-vertex-input"};
inline constexpr DiagnosticCode missing_uniform{"missing-uniform"};
inline constexpr DiagnosticCode uniform_type{"uniform-type"};
inline constexpr DiagnosticCode missing_input{"missing-input"};
inline constexpr DiagnosticCode sampler_type{"sampler-type"};
inline constexpr DiagnosticCode missing_image{"missing-image"};
inline constexpr DiagnosticCode image_type{"image-type"};
inline constexpr DiagnosticCode missing_storage{"missing-storage"};
inline constexpr DiagnosticCode missing_attribute{"missing-attribute"};
inline constexpr DiagnosticCode attribute_type{"attribute-type"};
inline constexpr DiagnosticCode unknown_material{"unknown-material"};
inline constexpr DiagnosticCode unknown_animation{"unknown-animation"};
inline constexpr DiagnosticCode fragment_output{"fragment-output"};
inline constexpr DiagnosticCode wrong_primitive{"wrong-primitive"};

// These are found by comparing one stage with another.
inline constexpr DiagnosticCode missing_varying{"missing-varying"};
inline constexpr DiagnosticCode varying_mismatch{"varying-mismatch"};
inline constexpr DiagnosticCode uniform_conflict{"uniform-conflict"};

// These are about targets and declarations.
inline constexpr DiagnosticCode target_format{"target-format"};
inline constexpr DiagnosticCode repeated_target{"repeated-target"};
inline constexpr DiagnosticCode missing_target{"missing-target"};
inline constexpr DiagnosticCode misplaced_key{"misplaced-key"};
inline constexpr DiagnosticCode degenerate_camera{"degenerate-camera"};
inline constexpr DiagnosticCode unknown_viewer_key{"unknown-viewer-key"};

// These warn of what is legal, but almost surely wrong.
inline constexpr DiagnosticCode viewer_key_clash{"viewer-key-clash", Severity::warning};
inline constexpr DiagnosticCode unused_result{"unused-result", Severity::warning};
inline constexpr DiagnosticCode output_not_written{"output-not-written", Severity::warning};
inline constexpr DiagnosticCode pointless_clear{"pointless-clear", Severity::warning};
inline constexpr DiagnosticCode unused_history{"unused-history", Severity::warning};
inline constexpr DiagnosticCode blended_before_opaque{"blended-before-opaque", Severity::warning};
inline constexpr DiagnosticCode blending_writes_depth{"blending-writes-depth", Severity::warning};
inline constexpr DiagnosticCode stencil_never_marked{"stencil-never-marked", Severity::warning};
inline constexpr DiagnosticCode no_depth_test{"no-depth-test", Severity::warning};
inline constexpr DiagnosticCode no_camera{"no-camera", Severity::warning};
inline constexpr DiagnosticCode instance_id_is_zero{"instance-id-is-zero", Severity::warning};
inline constexpr DiagnosticCode ignored_sampling{"ignored-sampling", Severity::warning};
inline constexpr DiagnosticCode viewport_in_pixels{"viewport-in-pixels", Severity::warning};
inline constexpr DiagnosticCode color_in_bytes{"color-in-bytes", Severity::warning};
inline constexpr DiagnosticCode lod_without_levels{"lod-without-levels", Severity::warning};
inline constexpr DiagnosticCode clipped_before_tonemap{"clipped-before-tonemap", Severity::warning};
inline constexpr DiagnosticCode unused_param{"unused-param", Severity::warning};
inline constexpr DiagnosticCode accidental_param{"accidental-param", Severity::warning};

}  // namespace weft::code
