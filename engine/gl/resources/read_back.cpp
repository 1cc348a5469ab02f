#include "gl/resources/read_back.h"

#include <cstring>

#include "assets/image/pixels.h"
#include "gl/context/enums.h"

namespace weft::opengl {
namespace {

SampleType lossless_type(Format format) {
    const FormatInfo& facts = info(format);
    if (facts.bits[0] <= 8) return SampleType::uint8;
    if (facts.encoding == Encoding::unorm) return SampleType::uint16;
    return facts.bits[0] <= 16 ? SampleType::float16 : SampleType::float32;
}

/// Moves depths from the front of the pixels to each one's red, last first so that none is overwritten.
void spread_depths(Image& image) {
    std::byte* pixels = image.pixels.data();
    for (std::size_t i = image.size.area(); i-- > 0;) {
        float pixel[] = {0, 0, 0, 1};
        std::memcpy(pixel, pixels + i * sizeof(float), sizeof(float));
        std::memcpy(pixels + i * sizeof pixel, pixel, sizeof pixel);
    }
}

void make_grey(Image& image) {
    const std::size_t size = sample_bytes(image.type);
    for (std::size_t red = 0; red < image.pixels.size(); red += 4 * size) {
        for (const std::size_t channel : {1, 2})
            std::memcpy(&image.pixels[red + channel * size], &image.pixels[red], size);
    }
    image.grey = true;
}

}  // namespace

Image read_back(StateCache& state, const GpuImage& source) {
    const Format format = source.layout().format;
    Image image = blank_image(source.layout().size, lossless_type(format));
    source.queued_draws().wait();
    state.edit_texture(GL_TEXTURE_2D, source.texture());
    glGetTexImage(GL_TEXTURE_2D, 0, is_depth(format) ? GL_DEPTH_COMPONENT : GL_RGBA, to_gl(image.type),
                  image.pixels.data());
    check_allocation("reading an image back", image.pixels.size());
    if (is_depth(format)) spread_depths(image);
    if (channel_count(format) == 1) make_grey(image);
    return image;
}

}  // namespace weft::opengl
