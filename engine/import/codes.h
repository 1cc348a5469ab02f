#pragma once

#include "base/diagnostics.h"

namespace weft::code {

/// The JSON at the top of an ISF shader is not as the format has it.
inline constexpr Code isf_header{"isf-header"};
/// Neither is the JSON that Shadertoy exported.
inline constexpr Code shadertoy_export{"shadertoy-export"};
/// A channel that no file can stand in for.
inline constexpr Code unsupported_channel{"unsupported-channel"};
/// What was given to `weft import` is no shader.
inline constexpr Code not_a_shader{"not-a-shader"};
/// Importing would replace a file.
inline constexpr Code file_exists{"file-exists"};

/// Sound or a keyboard, which Weft gives as silent or idle.
inline constexpr Code idle_input{"idle-input", Severity::warning};
/// A part of the source that has no effect here.
inline constexpr Code ignored_part{"ignored-part", Severity::warning};

}  // namespace weft::code
