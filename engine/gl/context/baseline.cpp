#include "gl/context/baseline.h"

namespace weft::opengl {
namespace {

std::vector<Baseline::Switch> switches_for(const Capabilities& capabilities) {
    std::vector<Baseline::Switch> switches{{GL_MULTISAMPLE, true}, {GL_TEXTURE_CUBE_MAP_SEAMLESS, true}};
    const auto turn_off = [&](std::initializer_list<GLenum> names) {
        for (const GLenum name : names) switches.push_back({name, false});
    };
    turn_off({GL_DEPTH_CLAMP, GL_DITHER, GL_LINE_SMOOTH, GL_POLYGON_SMOOTH, GL_PRIMITIVE_RESTART, GL_RASTERIZER_DISCARD,
              GL_SAMPLE_ALPHA_TO_COVERAGE, GL_SAMPLE_ALPHA_TO_ONE, GL_SAMPLE_COVERAGE, GL_SAMPLE_MASK,
              GL_SCISSOR_TEST});
    for (int i = 0; i < capabilities.clip_distances; ++i) turn_off({nth(GL_CLIP_DISTANCE0, i)});
    if (capabilities.version >= 40) turn_off({GL_SAMPLE_SHADING});
    if (capabilities.version >= 43) turn_off({GL_PRIMITIVE_RESTART_FIXED_INDEX});
    if (capabilities.compatibility_profile) {
        turn_off({GL_ALPHA_TEST, GL_LINE_STIPPLE, GL_POINT_SMOOTH, GL_POLYGON_STIPPLE});
        switches.push_back({GL_POINT_SPRITE, true});
    }
    return switches;
}

}  // namespace

Baseline::Baseline(const Capabilities& its_capabilities)
    : capabilities(its_capabilities),
      switches(switches_for(capabilities)),
      pixel_store{{GL_PACK_ALIGNMENT, 4}, {GL_UNPACK_ALIGNMENT, 4}},
      unbound_buffers{{GL_PIXEL_PACK_BUFFER, GL_PIXEL_PACK_BUFFER_BINDING},
                      {GL_PIXEL_UNPACK_BUFFER, GL_PIXEL_UNPACK_BUFFER_BINDING}} {
    for (const GLenum name : {GL_PACK_ROW_LENGTH, GL_PACK_SKIP_PIXELS, GL_PACK_SKIP_ROWS, GL_PACK_SKIP_IMAGES,
                              GL_PACK_SWAP_BYTES, GL_UNPACK_IMAGE_HEIGHT, GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_PIXELS,
                              GL_UNPACK_SKIP_ROWS, GL_UNPACK_SKIP_IMAGES, GL_UNPACK_SWAP_BYTES}) {
        pixel_store.push_back({name, 0});
    }
    if (capabilities.version >= 44) unbound_buffers.push_back({GL_QUERY_BUFFER, GL_QUERY_BUFFER_BINDING});
}

void Baseline::apply() const {
    for (const Switch& each : switches) set_enabled(each.capability, each.on);
    for (const PixelStore& each : pixel_store) glPixelStorei(each.name, each.value);
    for (const BufferTarget& each : unbound_buffers) glBindBuffer(each.target, 0);
    glDepthRange(0, 1);
    glLineWidth(1);
    glLogicOp(GL_COPY);
    glPointSize(1);
    glPointParameteri(GL_POINT_SPRITE_COORD_ORIGIN, static_cast<GLint>(GL_UPPER_LEFT));
    glProvokingVertex(GL_LAST_VERTEX_CONVENTION);
    if (capabilities.clip_control) glClipControl(GL_LOWER_LEFT, GL_NEGATIVE_ONE_TO_ONE);
    if (capabilities.tessellation) {
        constexpr GLfloat ones[] = {1, 1, 1, 1};
        glPatchParameterfv(GL_PATCH_DEFAULT_OUTER_LEVEL, ones);
        glPatchParameterfv(GL_PATCH_DEFAULT_INNER_LEVEL, ones);
    }
}

}  // namespace weft::opengl
