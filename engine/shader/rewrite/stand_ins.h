#pragma once

#include <string>
#include <string_view>

#include "shader/shader.h"

namespace weft::glsl {

/// A StandIn is core GLSL that does the job of a built-in that it, or its SPIR-V, lacks. Both texts may use other such
/// built-ins.
struct StandIn {
    /// This is written in the built-in's place.
    std::string use;
    /// This must stand before the first use. It may be empty.
    std::string declaration;
    /// A vertex shader must run this once the author's `main` has returned. It may be empty.
    std::string after_main;
};

/// Returns null if the name needs no stand-in in that stage.
const StandIn* find_stand_in(std::string_view name, Stage stage);

/// Returns what a graph calls a built-in that a variable stands in for: "a_position" for "gl_Vertex". Other names are
/// kept.
std::string graph_name(const std::string& name, Stage stage);

}  // namespace weft::glsl
