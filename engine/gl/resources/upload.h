#pragma once

#include <memory>

#include "gl/context/device.h"
#include "gl/context/shared_cache.h"
#include "graph/declarations.h"

namespace weft::opengl {

/// An Upload is the texture that holds an image, or a copy of a host's texture.
class Upload {
public:
    Upload(Device& device, Format format) : device_(device), format_(format) {}

    /// Uploads an image unless it is the one that is there.
    GpuImage& hold(const std::shared_ptr<const Image>& image, ImageShape shape);
    GpuImage& copy_host_texture(GLuint texture);

private:
    void write(const Image& image, ImageShape shape);
    void write_parts(const Image& image, bool decodes_srgb);

    Device& device_;
    Format format_;
    std::unique_ptr<GpuImage> texture_;
    std::weak_ptr<const Image> uploaded_;
};

/// An UploadCache is the uploads that plans share.
struct UploadCache {
    SharedCache<std::pair<Id<Texture>, Format>, Upload> supplied;
    SharedCache<std::pair<const Image*, Format>, Upload> pictures;

    void sweep();
};

/// Throws unless it is a GL_TEXTURE_2D with an image.
ImageLayout describe_host_texture(StateCache& state, GLuint texture);

}  // namespace weft::opengl
