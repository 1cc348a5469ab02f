#include "gl/resources/gpu_resource.h"

#include <algorithm>
#include <bit>
#include <utility>

#include <fmt/format.h>

#include "gl/codes.h"
#include "gl/context/enums.h"

namespace weft::opengl {
namespace {

Extent level_size(Extent size, int level) {
    return {std::max(size.width >> level, 1), std::max(size.height >> level, 1)};
}

GLenum depth_attachment(Format format) {
    return has_stencil(format) ? GL_DEPTH_STENCIL_ATTACHMENT : GL_DEPTH_ATTACHMENT;
}

}  // namespace

GpuImage::GpuImage(StateCache& state, const Capabilities& capabilities, const ImageLayout& layout, SampleType type,
                   const void* pixels)
    : layout_(layout),
      needs_unused_stencil_(capabilities.llvmpipe && layout.format == Format::rgba8 && layout.samples == 1),
      queued_draws_(capabilities) {
    const auto [width, height] = layout_.size;
    const std::string what = fmt::format("a {}x{} {} image", width, height, info(layout_.format).name);
    if (std::max(width, height) > capabilities.texture_side) {
        throw Failure(
            code::driver_limit, {},
            fmt::format("{} is past this driver's limit of {} pixels a side", what, capabilities.texture_side));
    }
    state.edit_texture(target(), texture());
    if (layout_.samples > 1) {
        glTexImage2DMultisample(target(), capabilities.nearest_sample_count(layout_.samples), to_gl(layout_.format),
                                width, height, GL_TRUE);
    } else {
        // With the default filter, a driver would make room for mipmaps, and a host could not sample it.
        glTexParameteri(target(), GL_TEXTURE_MIN_FILTER, static_cast<GLint>(GL_LINEAR));
    }
    if (layout_.shape == ImageShape::volume) {
        glTexImage3D(target(), 0, static_cast<GLint>(to_gl(layout_.format)), width, height, layout_.layers, 0, GL_RGBA,
                     to_gl(type), pixels);
    } else if (layout_.shape == ImageShape::cube) {
        const std::size_t face_bytes = layout_.size.area() * 4 * sample_bytes(type);
        for (int face = 0; face < layout_.layers; ++face) {
            allocate_level(nth(GL_TEXTURE_CUBE_MAP_POSITIVE_X, face), 0, to_gl(type),
                           static_cast<const std::byte*>(pixels) + face * face_bytes);
        }
    } else if (layout_.samples == 1) {
        allocate_level(target(), 0, to_gl(type), pixels);
    }
    check_allocation(what, layout_.bytes());
}

GLenum GpuImage::target() const { return layout_.samples > 1 ? GL_TEXTURE_2D_MULTISAMPLE : to_gl(layout_.shape); }

void GpuImage::allocate_level(GLenum target, int level, GLenum color_type, const void* pixels) const {
    const Format format = layout_.format;
    const GLenum channels = has_stencil(format) ? GL_DEPTH_STENCIL : is_depth(format) ? GL_DEPTH_COMPONENT : GL_RGBA;
    const GLenum type = has_stencil(format) ? GL_UNSIGNED_INT_24_8 : is_depth(format) ? GL_FLOAT : color_type;
    const Extent size = level_size(layout_.size, level);
    glTexImage2D(target, level, static_cast<GLint>(to_gl(format)), size.width, size.height, 0, channels, type, pixels);
}

Handle GpuImage::framebuffer(StateCache& state) {
    if (framebuffer_) return framebuffer_->handle();
    Framebuffer made = make_framebuffer(state, std::array{Attached{texture(), layout_.format}});
    if (needs_unused_stencil_) unused_stencil_ = attach_unused_stencil(layout_.size);
    return framebuffer_.emplace(std::move(made)).handle();
}

void GpuImage::touch() {
    mipmaps_are_fresh_ = false;
    queued_draws_.add();
}

void GpuImage::update_mipmaps(StateCache& state) {
    if (mipmaps_are_fresh_) return;
    queued_draws_.wait();
    state.edit_texture(target(), texture());
    is_depth(layout_.format) ? make_depth_mipmaps(state) : glGenerateMipmap(target());
    queued_draws_.add();  // The driver draws the levels.
    mipmaps_are_fresh_ = true;
    // Mesa moves a texture to make room for its levels, and a framebuffer follows only when it is next bound to draw
    // to.
    if (std::exchange(has_levels_, true)) return;
    framebuffer_.reset();
    state.draw_to({});
}

/// glGenerateMipmap takes only colour formats.
void GpuImage::make_depth_mipmaps(StateCache& state) {
    const int levels = std::bit_width(static_cast<unsigned>(std::max(layout_.size.width, layout_.size.height)));
    for (int level = 1; level < levels; ++level) allocate_level(target(), level, GL_NONE, nullptr);
    for (int level = 1; level < levels; ++level) {
        const Framebuffer larger = make_framebuffer(state, std::array{Attached{texture(), layout_.format, level - 1}});
        const Framebuffer smaller = make_framebuffer(state, std::array{Attached{texture(), layout_.format, level}});
        state.read_from(larger.handle());
        blit(layout_.format, level_size(layout_.size, level - 1), level_size(layout_.size, level));
    }
}

GpuBuffer::GpuBuffer(const Capabilities& capabilities, BufferLayout layout)
    : layout_(layout), queued_draws_(capabilities) {
    glBindBuffer(GL_ARRAY_BUFFER, buffer_.name());
    glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(layout.bytes), nullptr, GL_DYNAMIC_COPY);
    check_allocation("a buffer", layout.bytes);
}

void GpuBuffer::write(std::span<const std::uint32_t> words) {
    queued_draws_.wait();
    glBindBuffer(GL_ARRAY_BUFFER, buffer_.name());
    glBufferSubData(GL_ARRAY_BUFFER, 0, static_cast<GLsizeiptr>(words.size_bytes()), words.data());
}

Framebuffer make_framebuffer(StateCache& state, std::span<const Attached> images) {
    Framebuffer framebuffer;
    state.draw_to(framebuffer.handle());
    state.read_from(framebuffer.handle());
    std::array<GLenum, most_color_targets> colors{GL_NONE};
    GLsizei count = 0;
    for (const Attached& image : images) {
        const GLenum point = is_depth(image.format) ? depth_attachment(image.format) : nth(GL_COLOR_ATTACHMENT0, count);
        if (!is_depth(image.format)) colors.at(count++) = point;
        glFramebufferTexture(GL_DRAW_FRAMEBUFFER, point, image.texture.name, image.level);
    }
    glDrawBuffers(std::max(count, 1), colors.data());
    glReadBuffer(colors[0]);

    if (glCheckFramebufferStatus(GL_DRAW_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        std::string formats;
        for (const Attached& image : images) formats += fmt::format(" {}", info(image.format).name);
        throw Failure(code::driver_limit, {}, "this driver cannot draw to targets of the formats" + formats,
                      "try other formats, or fewer samples");
    }
    return framebuffer;
}

void blit(Format format, Extent from, Extent to, GLenum filter) {
    ClearBufferMask parts = GL_COLOR_BUFFER_BIT;
    if (is_depth(format)) parts = GL_DEPTH_BUFFER_BIT;
    if (has_stencil(format)) parts |= GL_STENCIL_BUFFER_BIT;
    glBlitFramebuffer(0, 0, from.width, from.height, 0, 0, to.width, to.height, parts, filter);
}

}  // namespace weft::opengl
