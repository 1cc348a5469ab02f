#include "shader/source/version.h"

#include <algorithm>

#include <fmt/core.h>

#include "shader/codes.h"

namespace weft::glsl {

int GlslVersion::core() const {
    if (es && number >= 310) return number == 310 ? 430 : 450;
    return std::max(number, 330);
}

GlslVersion read_version(const Token& directive, TokenSpan rest) {
    const Token& number = token_at(rest, 0);
    const Token& profile = token_at(rest, 1);
    const bool es = is_one_of(number.text, "100 300 310 320");
    const bool desktop = is_one_of(number.text, "110 120 130 140 150 330 400 410 420 430 440 450 460");
    const bool profile_fits = rest.size() == 1 || is_one_of(profile.text, es ? "es" : "core compatibility");
    if ((!es && !desktop) || !profile_fits || rest.size() > 2) {
        throw Failure(code::glsl_preprocessor, (rest.empty() ? directive : number).at(),
                      fmt::format("'{}' is not a version of GLSL", spelling(rest)),
                      "write '#version 330 core', a later one up to 460, or '#version 300 es'");
    }
    return {static_cast<int>(integer_value(number).value_or(0)), es, profile == "compatibility"};
}

bool is_absorbed_extension(std::string_view name) {
    return is_one_of(name,
                     "GL_OES_standard_derivatives GL_OES_texture_3D GL_OES_shader_io_blocks GL_OES_geometry_shader "
                     "GL_OES_tessellation_shader GL_OES_gpu_shader5 GL_EXT_shader_io_blocks GL_EXT_geometry_shader "
                     "GL_EXT_tessellation_shader GL_EXT_gpu_shader5 GL_EXT_gpu_shader4 GL_EXT_frag_depth "
                     "GL_EXT_draw_buffers GL_EXT_shader_texture_lod GL_EXT_shadow_samplers GL_EXT_texture_array "
                     "GL_EXT_draw_instanced GL_EXT_shader_non_constant_global_initializers GL_ARB_draw_buffers "
                     "GL_ARB_draw_instanced GL_ARB_shader_texture_lod GL_ARB_texture_rectangle "
                     "GL_ARB_explicit_attrib_location GL_ARB_uniform_buffer_object GL_ARB_shader_bit_encoding "
                     "GL_ARB_fragment_coord_conventions GL_ARB_compatibility GL_ARB_shading_language_include "
                     "GL_GOOGLE_include_directive GL_GOOGLE_cpp_style_line_directive");
}

}  // namespace weft::glsl
