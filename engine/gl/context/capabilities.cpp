#include "gl/context/capabilities.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <string_view>

#include <fmt/format.h>

#include "gl/codes.h"

namespace weft::opengl {
namespace {

std::string_view as_text(const GLubyte* text) { return text ? reinterpret_cast<const char*>(text) : ""; }

/// "4.5 (Core Profile)" with a `scale` of 10 is 45. OpenGL ES, whose text starts with its name, is 0.
int version_number(std::string_view text, int scale) {
    int major = 0;
    int minor = 0;
    const char* end = text.data() + text.size();
    const char* dot = std::from_chars(text.data(), end, major).ptr;
    if (major > 0 && dot != end) std::from_chars(dot + 1, end, minor);
    return major * scale + minor;
}

bool has_extension(std::string_view name) {
    const GLint count = get_integer(GL_NUM_EXTENSIONS);
    for (GLint i = 0; i < count; ++i) {
        if (as_text(glGetStringi(GL_EXTENSIONS, i)) == name) return true;
    }
    return false;
}

std::vector<int> common_sample_counts(bool listed_by_driver) {
    const int most = std::min(get_integer(GL_MAX_COLOR_TEXTURE_SAMPLES), get_integer(GL_MAX_DEPTH_TEXTURE_SAMPLES));
    std::vector<int> counts;
    for (int count = 2; count <= most; count *= 2) counts.push_back(count);
    if (!listed_by_driver) return counts;

    for (const GLenum format : {GL_RGBA8, GL_RGBA32F, GL_DEPTH24_STENCIL8}) {
        std::array<GLint, 16> listed{};
        glGetInternalformativ(GL_TEXTURE_2D_MULTISAMPLE, format, GL_SAMPLES, listed.size(), listed.data());
        std::erase_if(counts,
                      [&](int count) { return std::find(listed.begin(), listed.end(), count) == listed.end(); });
    }
    return counts;
}

}  // namespace

int Capabilities::samplers(Stage stage) {
    switch (stage) {
        case Stage::vertex: return get_integer(GL_MAX_VERTEX_TEXTURE_IMAGE_UNITS);
        case Stage::tess_control: return get_integer(GL_MAX_TESS_CONTROL_TEXTURE_IMAGE_UNITS);
        case Stage::tess_evaluation: return get_integer(GL_MAX_TESS_EVALUATION_TEXTURE_IMAGE_UNITS);
        case Stage::geometry: return get_integer(GL_MAX_GEOMETRY_TEXTURE_IMAGE_UNITS);
        case Stage::fragment: return get_integer(GL_MAX_TEXTURE_IMAGE_UNITS);
        case Stage::compute: break;
    }
    return get_integer(GL_MAX_COMPUTE_TEXTURE_IMAGE_UNITS);
}

int Capabilities::nearest_sample_count(int wanted) const {
    int nearest = 1;
    for (const int count : sample_counts) {
        if (nearest == 1 || std::abs(count - wanted) <= std::abs(nearest - wanted)) nearest = count;
    }
    return nearest;
}

Capabilities query_capabilities() {
    bind_functions();
    Capabilities found;
    found.version_text = as_text(glGetString(GL_VERSION));
    if (found.version_text.empty()) {
        throw Failure(code::no_opengl, {}, "no OpenGL context is current on this thread",
                      "make your own context current first, or create a weft::HeadlessContext");
    }
    found.version = version_number(found.version_text, 10);
    if (found.version < 33) {
        throw Failure(code::no_opengl, {},
                      fmt::format("no usable OpenGL: the context is '{}', and 3.3 is needed", found.version_text),
                      "ask for a desktop OpenGL context of version 3.3 or later");
    }
    const auto has = [&](int since, std::string_view name) { return found.version >= since || has_extension(name); };

    found.renderer = as_text(glGetString(GL_RENDERER));
    found.llvmpipe = found.renderer.starts_with("llvmpipe");
    found.glsl_version = version_number(as_text(glGetString(GL_SHADING_LANGUAGE_VERSION)), 100);
    found.compatibility_profile =
        (get_integer(GL_CONTEXT_PROFILE_MASK) & static_cast<GLint>(GL_CONTEXT_COMPATIBILITY_PROFILE_BIT)) != 0;
    found.tessellation = has(40, "GL_ARB_tessellation_shader");
    found.s3tc = has_extension("GL_EXT_texture_compression_s3tc");
    found.bptc = has(42, "GL_ARB_texture_compression_bptc");
    found.compute = found.version >= 43;
    found.indexed_blending = found.version >= 40;
    found.cube_arrays = has(40, "GL_ARB_texture_cube_map_array");
    found.clip_control = has(45, "GL_ARB_clip_control");
    found.debug_output = has(43, "GL_KHR_debug");

    found.texture_side = get_integer(GL_MAX_TEXTURE_SIZE);
    found.cube_side = get_integer(GL_MAX_CUBE_MAP_TEXTURE_SIZE);
    found.volume_side = get_integer(GL_MAX_3D_TEXTURE_SIZE);
    found.array_layers = get_integer(GL_MAX_ARRAY_TEXTURE_LAYERS);
    if (has(46, "GL_EXT_texture_filter_anisotropic")) found.anisotropy = get_integer(GL_MAX_TEXTURE_MAX_ANISOTROPY_EXT);
    if (found.compute) {
        GLint64 bytes = 0;
        glGetInteger64v(GL_MAX_SHADER_STORAGE_BLOCK_SIZE, &bytes);
        found.storage_bytes = bytes;
    }
    found.color_targets = std::min(get_integer(GL_MAX_DRAW_BUFFERS), most_color_targets);
    found.vertex_attributes = get_integer(GL_MAX_VERTEX_ATTRIBS);
    found.clip_distances = get_integer(GL_MAX_CLIP_DISTANCES);
    if (found.tessellation) found.patch_vertices = get_integer(GL_MAX_PATCH_VERTICES);
    if (has(41, "GL_ARB_viewport_array")) found.viewports = get_integer(GL_MAX_VIEWPORTS);
    found.sample_counts = common_sample_counts(has(42, "GL_ARB_internalformat_query"));
    return found;
}

}  // namespace weft::opengl
