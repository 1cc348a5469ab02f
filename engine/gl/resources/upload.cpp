#include "gl/resources/upload.h"

#include <fmt/format.h>

#include "assets/color/convert.h"
#include "gl/codes.h"
#include "gl/context/enums.h"
#include "gl/resources/block_decoder.h"

namespace weft::opengl {
namespace {

/// OpenGL has no 16-bit sRGB format, so such an image becomes half floats of linear light.
Image decode_srgb(const Image& image) {
    // The relabelled copy is decoded by the sRGB curve, whatever the image's own profile says.
    return convert_image(Image{image.size, image.type, image.pixels}, {SampleType::float16, true});
}

GLint level_property(GLenum name) {
    GLint value = 0;
    glGetTexLevelParameteriv(GL_TEXTURE_2D, 0, name, &value);
    return value;
}

/// Returns the format that holds the bound texture's colours.
Format holding_format() {
    const auto stored = static_cast<GLenum>(level_property(GL_TEXTURE_INTERNAL_FORMAT));
    const bool srgb = stored == GL_SRGB8_ALPHA8 || stored == GL_SRGB8 || stored == GL_SRGB_ALPHA || stored == GL_SRGB;
    const GLint bits = level_property(GL_TEXTURE_RED_SIZE);
    if (static_cast<GLenum>(level_property(GL_TEXTURE_RED_TYPE)) == GL_FLOAT ||
        level_property(GL_TEXTURE_DEPTH_SIZE) > 0) {
        return bits > 0 && bits <= 16 ? Format::rgba16f : Format::rgba32f;
    }
    return texture_format(bits <= 8 ? SampleType::uint8 : SampleType::uint16, srgb);
}

}  // namespace

GpuImage& Upload::hold(const std::shared_ptr<const Image>& image, ImageShape shape) {
    if (uploaded_.lock() != image) {
        uploaded_.reset();
        const bool decodes_srgb = image->type == SampleType::uint16 && format_ == texture_format(image->type, true);
        if (image->stored) {
            write_parts(*image, decodes_srgb);
        } else if (decodes_srgb) {
            write(decode_srgb(*image), shape);
        } else {
            write(*image, shape);
        }
        uploaded_ = image;
    }
    return *texture_;
}

void Upload::write(const Image& image, ImageShape shape) {
    const ImageLayout layout = texture_layout(image, format_, shape);
    if (!texture_ || shape != ImageShape::flat || texture_->layout() != layout) {
        texture_ =
            std::make_unique<GpuImage>(device_.state, device_.capabilities, layout, image.type, image.pixels.data());
        return;
    }
    device_.state.edit_texture(GL_TEXTURE_2D, texture_->texture());
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, image.size.width, image.size.height, GL_RGBA, to_gl(image.type),
                    image.pixels.data());
    texture_->touch();
}

void Upload::write_parts(const Image& image, bool decodes_srgb) {
    const ImageLayout layout = texture_layout(image, format_, ImageShape::flat);
    texture_ = std::make_unique<GpuImage>(device_.state, device_.capabilities, layout);
    for (const ImagePart part : layout.parts()) {
        Image decoded = decode_part(device_, *image.stored, part);
        if (decodes_srgb) decoded = decode_srgb(decoded);
        const auto [width, height] = decoded.size;
        const GLenum target = texture_->target();
        device_.state.edit_texture(target, texture_->texture());
        if (layout.shape == ImageShape::flat || layout.shape == ImageShape::cube) {
            glTexSubImage2D(layout.shape == ImageShape::flat ? target : nth(GL_TEXTURE_CUBE_MAP_POSITIVE_X, part.layer),
                            part.level, 0, 0, width, height, GL_RGBA, to_gl(decoded.type), decoded.pixels.data());
        } else {
            glTexSubImage3D(target, part.level, 0, 0, part.layer, width, height, 1, GL_RGBA, to_gl(decoded.type),
                            decoded.pixels.data());
        }
    }
}

GpuImage& Upload::copy_host_texture(GLuint texture) {
    StateCache& state = device_.state;
    const ImageLayout layout = describe_host_texture(state, texture);
    uploaded_.reset();
    if (!texture_ || texture_->layout() != layout)
        texture_ = std::make_unique<GpuImage>(state, device_.capabilities, layout);

    device_.host_draws.wait();
    const Handle target = texture_->framebuffer(state);
    const Framebuffer source = make_framebuffer(state, std::array{Attached{Handle{texture}, layout.format}});
    state.draw_to(target);
    state.set_srgb_conversion(false);
    blit(layout.format, layout.size, layout.size);
    texture_->touch();
    return *texture_;
}

void UploadCache::sweep() {
    supplied.sweep();
    pictures.sweep();
}

ImageLayout describe_host_texture(StateCache& state, GLuint texture) {
    Extent size;
    if (glIsTexture(texture) == GL_TRUE) {
        state.edit_texture(GL_TEXTURE_2D, Handle{texture});
        if (static_cast<GLuint>(get_integer(GL_TEXTURE_BINDING_2D)) == texture) {
            size = {level_property(GL_TEXTURE_WIDTH), level_property(GL_TEXTURE_HEIGHT)};
        } else {
            glGetError();  // It is of another kind, and the error is not the host's to find.
        }
    }
    if (size.area() == 0) {
        throw Failure(code::bad_host_texture, {},
                      fmt::format("OpenGL texture {} is not a GL_TEXTURE_2D with an image", texture),
                      "it must belong to the current context, or to one that shares its objects");
    }
    return {holding_format(), size};
}

}  // namespace weft::opengl
