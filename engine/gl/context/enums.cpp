#include "gl/context/enums.h"

namespace weft::opengl {

GLenum to_gl(BlendFactor factor) {
    switch (factor) {
        case BlendFactor::zero: return GL_ZERO;
        case BlendFactor::one: return GL_ONE;
        case BlendFactor::src_color: return GL_SRC_COLOR;
        case BlendFactor::one_minus_src_color: return GL_ONE_MINUS_SRC_COLOR;
        case BlendFactor::dst_color: return GL_DST_COLOR;
        case BlendFactor::one_minus_dst_color: return GL_ONE_MINUS_DST_COLOR;
        case BlendFactor::src_alpha: return GL_SRC_ALPHA;
        case BlendFactor::one_minus_src_alpha: return GL_ONE_MINUS_SRC_ALPHA;
        case BlendFactor::dst_alpha: return GL_DST_ALPHA;
        case BlendFactor::one_minus_dst_alpha: return GL_ONE_MINUS_DST_ALPHA;
        case BlendFactor::constant_color: return GL_CONSTANT_COLOR;
        case BlendFactor::one_minus_constant_color: return GL_ONE_MINUS_CONSTANT_COLOR;
        case BlendFactor::constant_alpha: return GL_CONSTANT_ALPHA;
        case BlendFactor::one_minus_constant_alpha: break;
    }
    return GL_ONE_MINUS_CONSTANT_ALPHA;
}

GLenum to_gl(BlendOp op) {
    switch (op) {
        case BlendOp::add: return GL_FUNC_ADD;
        case BlendOp::subtract: return GL_FUNC_SUBTRACT;
        case BlendOp::reverse_subtract: return GL_FUNC_REVERSE_SUBTRACT;
        case BlendOp::min: return GL_MIN;
        case BlendOp::max: break;
    }
    return GL_MAX;
}

GLenum to_gl(Compare test) {
    switch (test) {
        case Compare::never: return GL_NEVER;
        case Compare::less: return GL_LESS;
        case Compare::equal: return GL_EQUAL;
        case Compare::less_equal: return GL_LEQUAL;
        case Compare::greater: return GL_GREATER;
        case Compare::not_equal: return GL_NOTEQUAL;
        case Compare::greater_equal: return GL_GEQUAL;
        case Compare::always: break;
    }
    return GL_ALWAYS;
}

GLenum to_gl(Format format) {
    switch (format) {
        case Format::r8: return GL_R8;
        case Format::rg8: return GL_RG8;
        case Format::rgba8: return GL_RGBA8;
        case Format::srgb8_alpha8: return GL_SRGB8_ALPHA8;
        case Format::rgb10_a2: return GL_RGB10_A2;
        case Format::rgba16: return GL_RGBA16;
        case Format::r11g11b10f: return GL_R11F_G11F_B10F;
        case Format::r16f: return GL_R16F;
        case Format::rg16f: return GL_RG16F;
        case Format::rgba16f: return GL_RGBA16F;
        case Format::r32f: return GL_R32F;
        case Format::rg32f: return GL_RG32F;
        case Format::rgba32f: return GL_RGBA32F;
        case Format::r8ui: return GL_R8UI;
        case Format::r16ui: return GL_R16UI;
        case Format::r32ui: return GL_R32UI;
        case Format::rg32ui: return GL_RG32UI;
        case Format::rgba32ui: return GL_RGBA32UI;
        case Format::r32i: return GL_R32I;
        case Format::depth24: return GL_DEPTH_COMPONENT24;
        case Format::depth32f: return GL_DEPTH_COMPONENT32F;
        case Format::depth24_stencil8: break;
    }
    return GL_DEPTH24_STENCIL8;
}

GLenum to_gl(ImageShape shape) {
    switch (shape) {
        case ImageShape::flat: return GL_TEXTURE_2D;
        case ImageShape::cube: return GL_TEXTURE_CUBE_MAP;
        case ImageShape::array: return GL_TEXTURE_2D_ARRAY;
        case ImageShape::cube_array: return GL_TEXTURE_CUBE_MAP_ARRAY;
        case ImageShape::volume: break;
    }
    return GL_TEXTURE_3D;
}

GLenum target_of(const ImageLayout& layout) {
    return layout.samples > 1 ? GL_TEXTURE_2D_MULTISAMPLE : to_gl(layout.shape);
}

GLenum to_gl(PolygonMode mode) {
    switch (mode) {
        case PolygonMode::fill: return GL_FILL;
        case PolygonMode::line: return GL_LINE;
        case PolygonMode::point: break;
    }
    return GL_POINT;
}

GLenum to_gl(Primitive primitive) {
    switch (primitive) {
        case Primitive::triangles: return GL_TRIANGLES;
        case Primitive::triangle_strip: return GL_TRIANGLE_STRIP;
        case Primitive::triangle_fan: return GL_TRIANGLE_FAN;
        case Primitive::lines: return GL_LINES;
        case Primitive::line_strip: return GL_LINE_STRIP;
        case Primitive::points: return GL_POINTS;
        case Primitive::lines_adjacency: return GL_LINES_ADJACENCY;
        case Primitive::triangles_adjacency: return GL_TRIANGLES_ADJACENCY;
        case Primitive::patches: break;
    }
    return GL_PATCHES;
}

GLenum to_gl(SampleType type) {
    switch (type) {
        case SampleType::uint8: return GL_UNSIGNED_BYTE;
        case SampleType::uint16: return GL_UNSIGNED_SHORT;
        case SampleType::float16: return GL_HALF_FLOAT;
        case SampleType::float32: break;
    }
    return GL_FLOAT;
}

GLenum to_gl(Stage stage) {
    switch (stage) {
        case Stage::vertex: return GL_VERTEX_SHADER;
        case Stage::tess_control: return GL_TESS_CONTROL_SHADER;
        case Stage::tess_evaluation: return GL_TESS_EVALUATION_SHADER;
        case Stage::geometry: return GL_GEOMETRY_SHADER;
        case Stage::fragment: return GL_FRAGMENT_SHADER;
        case Stage::compute: break;
    }
    return GL_COMPUTE_SHADER;
}

GLenum to_gl(StencilOp op) {
    switch (op) {
        case StencilOp::keep: return GL_KEEP;
        case StencilOp::zero: return GL_ZERO;
        case StencilOp::replace: return GL_REPLACE;
        case StencilOp::increment: return GL_INCR;
        case StencilOp::increment_wrap: return GL_INCR_WRAP;
        case StencilOp::decrement: return GL_DECR;
        case StencilOp::decrement_wrap: return GL_DECR_WRAP;
        case StencilOp::invert: break;
    }
    return GL_INVERT;
}

GLenum to_gl(Wrap wrap) {
    switch (wrap) {
        case Wrap::clamp: return GL_CLAMP_TO_EDGE;
        case Wrap::repeat: return GL_REPEAT;
        case Wrap::border: return GL_CLAMP_TO_BORDER;
        case Wrap::mirror: break;
    }
    return GL_MIRRORED_REPEAT;
}

}  // namespace weft::opengl
