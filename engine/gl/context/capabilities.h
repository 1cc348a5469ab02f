#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "gl/context/api.h"
#include "shader/shader.h"

namespace weft::opengl {

/// This is the most colour targets that a step may have, whatever the driver allows.
inline constexpr int most_color_targets = 8;

/// Capabilities lists what the current context can do.
struct Capabilities {
    std::string renderer;
    std::string version_text;
    int version = 0;       ///< This is 45 for OpenGL 4.5.
    int glsl_version = 0;  ///< This is 450 for GLSL 4.50.
    bool compatibility_profile = false;
    /// The driver needs the care that gl/context/llvmpipe.h describes.
    bool llvmpipe = false;

    bool tessellation = false;
    bool compute = false;  ///< This includes images, storage blocks and indirect draws.
    bool indexed_blending = false;
    bool cube_arrays = false;
    bool s3tc = false;  ///< It decodes BC1 to BC3.
    bool bptc = false;  ///< It decodes BC6H and BC7.
    bool clip_control = false;
    bool debug_output = false;

    int texture_side = 0;
    int cube_side = 0;
    int volume_side = 0;
    int array_layers = 0;
    int anisotropy = 1;
    std::uint64_t storage_bytes = 0;
    int color_targets = 0;
    int vertex_attributes = 0;
    int patch_vertices = 0;
    int viewports = 1;
    int clip_distances = 0;
    /// These are the sample counts above 1 that colour and depth formats all have, lowest first.
    std::vector<int> sample_counts;

    /// Returns how many samplers one shader of that stage may have.
    static int samplers(Stage stage);
    int nearest_sample_count(int wanted) const;
};

/// Throws unless a context of OpenGL 3.3 or later is current.
Capabilities query_capabilities();

}  // namespace weft::opengl
