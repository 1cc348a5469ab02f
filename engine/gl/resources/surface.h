#pragma once

#include <optional>
#include <span>

#include "gl/context/capabilities.h"
#include "gl/context/llvmpipe.h"
#include "gl/context/state_cache.h"

namespace weft::opengl {

using Framebuffer = Object<Kind::framebuffer>;

/// What holds one version: a texture of ours, which if it is flat can be drawn to and copied, or else a buffer.
class Surface {
public:
    /// Its contents are `pixels`, which are RGBA of that type, or else undefined.
    Surface(StateCache& state, const Capabilities& capabilities, const ImageLayout& layout,
            SampleType type = SampleType::uint8, const void* pixels = nullptr);

    /// As it was asked for: the driver's sample count may differ.
    const ImageLayout& layout() const { return layout_; }
    Handle texture() const { return texture_ ? texture_->handle() : Handle{}; }
    Handle buffer() const { return buffer_ ? buffer_->handle() : Handle{}; }
    GLenum target() const;

    /// Replaces all that a buffer holds.
    void write(std::span<const std::uint32_t> words);
    /// One that has this surface alone.
    Handle framebuffer(StateCache& state);

    /// Says that the image is changed, so that any mipmaps are stale and the driver may still be drawing it.
    void touch();
    /// Wait for these before reading an image other than in a fragment shader, and before changing a buffer.
    QueuedDraws& queued_draws() const { return queued_draws_; }
    void update_mipmaps(StateCache& state);

private:
    void allocate_texture(StateCache& state, const Capabilities& capabilities, SampleType type, const void* pixels);
    void allocate_level(GLenum target, int level, GLenum color_type, const void* pixels) const;
    void make_depth_mipmaps(StateCache& state);

    std::optional<Object<Kind::texture>> texture_;
    std::optional<Object<Kind::buffer>> buffer_;
    ImageLayout layout_;
    std::optional<Framebuffer> framebuffer_;
    bool needs_unused_stencil_;
    std::optional<Object<Kind::renderbuffer>> unused_stencil_;
    mutable QueuedDraws queued_draws_;
    bool has_levels_ = false;
    bool mipmaps_are_fresh_ = false;
};

/// A level of a texture, as a framebuffer holds it.
struct Attached {
    Handle texture;
    Format format = Format::rgba8;
    int level = 0;
};

/// Colour targets are attached in order. It is left bound, to draw to and to read from.
Framebuffer make_framebuffer(StateCache& state, std::span<const Attached> images);

/// Blits all that a format holds from the bound read framebuffer to the bound draw one.
void blit(Format format, Extent from, Extent to, GLenum filter = GL_NEAREST);

}  // namespace weft::opengl
