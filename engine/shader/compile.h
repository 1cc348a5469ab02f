#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "base/diagnostics.h"
#include "base/files.h"
#include "shader/shader.h"

namespace weft {

struct Define {
    std::string name;
    std::string value;
    Location at;
};

/// A ShaderSource is a stage's GLSL as its author wrote it, in a file or inside a graph.
struct ShaderSource {
    Stage stage = Stage::fragment;
    MappedText text;
    /// Its `#include`s are relative to this folder.
    std::filesystem::path folder;
    std::vector<Define> defines;
};

/// Compiles a stage with no GL context. Reports at the author's own lines, and returns null after an error.
/// Either way it adds its effort to `work`, if that is given, as a number of tokens.
std::shared_ptr<const Shader> compile_shader(const ShaderSource& source, FileReader& files, Diagnostics& diagnostics,
                                             std::size_t* work = nullptr);

/// `cube_face` is full-screen, and also gives `v_direction`.
enum class Coverage { full_screen, cube_face, draws };

/// Returns the vertex shader of a pass that names none. It is compiled once, and shared.
std::shared_ptr<const Shader> default_vertex_shader(Coverage coverage, bool with_fixed_varyings);

}  // namespace weft
