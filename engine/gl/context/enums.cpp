#include "gl/context/enums.h"

#include <initializer_list>

namespace weft::opengl {
namespace {

/// `names` are in the order of the enum's values.
template <class Enum>
GLenum pick(Enum value, std::initializer_list<GLenum> names) {
    return names.begin()[static_cast<int>(value)];
}

}  // namespace

GLenum to_gl(BlendFactor factor) {
    return pick(factor, {GL_ZERO, GL_ONE, GL_SRC_COLOR, GL_ONE_MINUS_SRC_COLOR, GL_DST_COLOR, GL_ONE_MINUS_DST_COLOR,
                         GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_DST_ALPHA, GL_ONE_MINUS_DST_ALPHA, GL_CONSTANT_COLOR,
                         GL_ONE_MINUS_CONSTANT_COLOR, GL_CONSTANT_ALPHA, GL_ONE_MINUS_CONSTANT_ALPHA});
}

GLenum to_gl(BlendOp op) { return pick(op, {GL_FUNC_ADD, GL_FUNC_SUBTRACT, GL_FUNC_REVERSE_SUBTRACT, GL_MIN, GL_MAX}); }

GLenum to_gl(Compare test) {
    return pick(test, {GL_NEVER, GL_LESS, GL_EQUAL, GL_LEQUAL, GL_GREATER, GL_NOTEQUAL, GL_GEQUAL, GL_ALWAYS});
}

GLenum to_gl(Format format) {
    return pick(format, {GL_R8, GL_RG8, GL_RGBA8, GL_SRGB8_ALPHA8, GL_RGB10_A2, GL_RGBA16, GL_R11F_G11F_B10F, GL_R16F,
                         GL_RG16F, GL_RGBA16F, GL_R32F, GL_RG32F, GL_RGBA32F, GL_DEPTH_COMPONENT24,
                         GL_DEPTH_COMPONENT32F, GL_DEPTH24_STENCIL8});
}

GLenum to_gl(ImageShape shape) { return pick(shape, {GL_TEXTURE_2D, GL_TEXTURE_CUBE_MAP, GL_TEXTURE_3D, GL_NONE}); }

GLenum to_gl(PolygonMode mode) { return pick(mode, {GL_FILL, GL_LINE, GL_POINT}); }

GLenum to_gl(Primitive primitive) {
    return pick(primitive, {GL_TRIANGLES, GL_TRIANGLE_STRIP, GL_TRIANGLE_FAN, GL_LINES, GL_LINE_STRIP, GL_POINTS,
                            GL_LINES_ADJACENCY, GL_TRIANGLES_ADJACENCY, GL_PATCHES});
}

GLenum to_gl(SampleType type) { return pick(type, {GL_UNSIGNED_BYTE, GL_UNSIGNED_SHORT, GL_HALF_FLOAT, GL_FLOAT}); }

GLenum to_gl(Stage stage) {
    return pick(stage, {GL_VERTEX_SHADER, GL_TESS_CONTROL_SHADER, GL_TESS_EVALUATION_SHADER, GL_GEOMETRY_SHADER,
                        GL_FRAGMENT_SHADER, GL_COMPUTE_SHADER});
}

GLenum to_gl(StencilOp op) {
    return pick(op, {GL_KEEP, GL_ZERO, GL_REPLACE, GL_INCR, GL_INCR_WRAP, GL_DECR, GL_DECR_WRAP, GL_INVERT});
}

GLenum to_gl(Wrap wrap) { return pick(wrap, {GL_CLAMP_TO_EDGE, GL_REPEAT, GL_MIRRORED_REPEAT}); }

}  // namespace weft::opengl
