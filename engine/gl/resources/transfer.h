#pragma once

#include "gl/resources/surface.h"

/// Filling one surface without a shader.
namespace weft::opengl {

/// Keeps the bytes exactly. The two have one layout, unless they are buffers: then it copies what fits.
void copy(StateCache& state, Surface& from, Surface& to);

/// Converts between sizes, colour formats or sample counts, as far as one blit can. Colours are averaged as light.
void convert(StateCache& state, Surface& from, Surface& to, GLenum filter = GL_NEAREST);

/// Clears a colour target of the bound framebuffer, whatever the masks and the viewport.
void clear_color(StateCache& state, int target, const std::array<float, 4>& color);
/// Likewise the parts that are given of its depth and stencil target.
void clear_depth_stencil(StateCache& state, std::optional<float> depth, std::optional<int> stencil);
/// To a colour, or to a depth in the first component and stencil 0.
void clear(StateCache& state, Surface& surface, const std::array<float, 4>& value);

}  // namespace weft::opengl
