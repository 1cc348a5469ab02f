#pragma once

#include "assets/mesh/mesh.h"
#include "gl/context/api.h"
#include "graph/format.h"
#include "graph/state.h"
#include "shader/shader.h"

/// These return OpenGL's constant for each of Weft's own enum values.
namespace weft::opengl {

GLenum to_gl(BlendFactor factor);
GLenum to_gl(BlendOp op);
GLenum to_gl(Compare test);
GLenum to_gl(Format format);
/// Returns the target that a texture of that shape is bound to.
GLenum to_gl(ImageShape shape);
GLenum target_of(const ImageLayout& layout);
GLenum to_gl(PolygonMode mode);
GLenum to_gl(Primitive primitive);
GLenum to_gl(SampleType type);
GLenum to_gl(Stage stage);
GLenum to_gl(StencilOp op);
GLenum to_gl(Wrap wrap);

}  // namespace weft::opengl
