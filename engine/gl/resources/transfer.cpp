#include "gl/resources/transfer.h"

#include <algorithm>

namespace weft::opengl {
namespace {

void blit_between(StateCache& state, Surface from, Surface to, GLenum filter) {
    from.image->queued_draws().wait();
    // Making a framebuffer binds it, so have both before binding either.
    const Handle source = from.framebuffer(state);
    const Handle target = to.framebuffer(state);
    state.read_from(source);
    state.draw_to(target);
    blit(to.format(), from.size(), to.size(), filter);
    to.image->touch();
}

}  // namespace

void copy(const GpuBuffer& from, GpuBuffer& to) {
    to.queued_draws().wait();
    glBindBuffer(GL_COPY_READ_BUFFER, from.handle().name);
    glBindBuffer(GL_ARRAY_BUFFER, to.handle().name);
    glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_ARRAY_BUFFER, 0, 0,
                        static_cast<GLsizeiptr>(std::min(from.layout().bytes, to.layout().bytes)));
}

void copy(StateCache& state, GpuImage& from, GpuImage& to) {
    if (to.layout().is_plain()) return copy(state, Surface(from), Surface(to));
    for (const ImagePart part : to.layout().parts()) copy(state, {from, part}, {to, part});
}

void copy(StateCache& state, Surface from, Surface to) {
    state.set_srgb_conversion(false);
    blit_between(state, from, to, GL_NEAREST);
}

void convert(StateCache& state, Surface from, Surface to, GLenum filter) {
    state.set_srgb_conversion(true);
    blit_between(state, from, to, filter);
}

void clear_color(StateCache& state, int target, Format format, const ClearValue& color) {
    state.prepare_to_clear();
    state.set_srgb_conversion(true);
    if (info(format).encoding == Encoding::unsigned_integer) {
        glClearBufferuiv(GL_COLOR, target, channels_as<GLuint>(color, info(format).bits[0]).data());
    } else if (info(format).encoding == Encoding::signed_integer) {
        glClearBufferiv(GL_COLOR, target, channels_as<GLint>(color).data());
    } else {
        glClearBufferfv(GL_COLOR, target, channels_as<GLfloat>(color).data());
    }
}

void clear_depth_stencil(StateCache& state, std::optional<float> depth, std::optional<int> stencil) {
    if (!depth && !stencil) return;
    state.prepare_to_clear();
    // Drivers differ in whether they clamp for a float format.
    const GLfloat clamped = std::clamp(depth.value_or(0), 0.0F, 1.0F);
    if (!stencil) {
        glClearBufferfv(GL_DEPTH, 0, &clamped);
    } else if (depth) {
        glClearBufferfi(GL_DEPTH_STENCIL, 0, clamped, *stencil);
    } else {
        glClearBufferiv(GL_STENCIL, 0, &*stencil);
    }
}

void clear(StateCache& state, GpuImage& image, const ClearValue& value) {
    if (image.layout().is_plain()) return clear(state, Surface(image), value);
    for (const ImagePart part : image.layout().parts()) clear(state, {image, part}, value);
}

void clear(StateCache& state, Surface surface, const ClearValue& value) {
    const Format format = surface.format();
    state.draw_to(surface.framebuffer(state));
    if (is_depth(format)) {
        clear_depth_stencil(state, static_cast<float>(value[0]), has_stencil(format) ? std::optional(0) : std::nullopt);
    } else {
        clear_color(state, 0, format, value);
    }
    surface.image->touch();
}

}  // namespace weft::opengl
