#pragma once

#include "gl/context/numbers.h"
#include "gl/resources/gpu_resource.h"

/// These functions fill an image or a buffer without running a shader.
namespace weft::opengl {

/// Copies the bytes exactly, between two images of one layout.
void copy(StateCache& state, GpuImage& from, GpuImage& to);
void copy(StateCache& state, Surface from, Surface to);
/// Copies as many bytes as both buffers have.
void copy(const GpuBuffer& from, GpuBuffer& to);

/// Converts between sizes, colour formats or sample counts, as far as one blit can. Colours are averaged as light.
void convert(StateCache& state, Surface from, Surface to, GLenum filter = GL_NEAREST);

/// Clears a colour target of the bound framebuffer, whatever the masks and the viewport.
void clear_color(StateCache& state, int target, Format format, const ClearValue& color);
/// Clears the depth, the stencil or both of the bound framebuffer, whatever the masks and the viewport.
void clear_depth_stencil(StateCache& state, std::optional<float> depth, std::optional<int> stencil);
/// Clears an image to a colour, or to a depth in the first component and stencil 0.
void clear(StateCache& state, GpuImage& image, const ClearValue& value);
void clear(StateCache& state, Surface surface, const ClearValue& value);

}  // namespace weft::opengl
