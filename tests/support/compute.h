#pragma once

#include <string>
#include <string_view>

namespace weft::test {

/// A compute shader, whose work groups are `local_size` along x and y. `main` has `ivec2 at`, its thread.
inline std::string compute_shader(std::string_view declarations, std::string_view main, int local_size = 1) {
    const std::string side = std::to_string(local_size);
    return "#version 430\nlayout(local_size_x = " + side + ", local_size_y = " + side + ") in;\n" +
           std::string(declarations) + "\nvoid main() { ivec2 at = ivec2(gl_GlobalInvocationID.xy); " +
           std::string(main) + " }\n";
}

/// A fragment shader that gives that colour. It has `ivec2 at`, its pixel.
inline std::string fragment_giving(std::string_view declarations, std::string_view color) {
    return "#version 430\nin vec2 v_texcoord; out vec4 color;\n" + std::string(declarations) +
           "\nvoid main() { ivec2 at = ivec2(gl_FragCoord.xy); color = " + std::string(color) + "; }\n";
}

}  // namespace weft::test
