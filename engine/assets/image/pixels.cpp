#include "assets/image/pixels.h"

#include <algorithm>
#include <cstring>
#include <stdexcept>

#include "assets/color/convert.h"
#include "assets/image/samples.h"

namespace weft {

std::array<float, 4> Image::pixel(int x, int y) const {
    const std::size_t stride = 4 * sample_bytes(type);
    const std::size_t offset = y * row_bytes() + x * stride;
    if (x < 0 || y < 0 || x >= size.width || y >= size.height || offset + stride > pixels.size()) {
        throw std::out_of_range("the pixel is outside the image");
    }
    std::array<float, 4> channels{};
    with_sample_type(type, [&]<class Sample>(Sample) {
        Sample samples[4];
        std::memcpy(samples, &pixels[offset], sizeof samples);
        std::ranges::transform(samples, channels.begin(), to_float<Sample>);
    });
    return channels;
}

Image blank_image(Extent size, SampleType type) {
    return {size, type, std::vector<std::byte>(size.area() * 4 * sample_bytes(type))};
}

Image blank_like(const Image& model, Extent size) {
    Image image{size, model.type, {}, model.linear, model.grey, model.color, model.metadata};
    image.pixels.resize(image.row_bytes() * size.height);
    return image;
}

Image convert_image(const Image& image, SampleType type) {
    ImageEncoding encoding = encoding_of(image);
    encoding.type = type;
    encoding.linear = image.linear && (type == SampleType::float16 || type == SampleType::float32);
    return convert_image(image, encoding);
}

void make_opaque(Image& image) {
    with_sample_type(image.type, [&]<class Sample>(Sample) {
        const auto one = from_float<Sample>(1);
        for (std::size_t at = 3 * sizeof one; at < image.pixels.size(); at += 4 * sizeof one)
            std::memcpy(&image.pixels[at], &one, sizeof one);
    });
    image.color.alpha = Alpha::opaque;
}

void read_row(const Image& image, int y, std::span<glm::vec4> row) {
    with_sample_type(image.type, [&]<class Sample>(Sample) {
        const std::byte* next = &image.pixels[y * image.row_bytes()];
        for (glm::vec4& pixel : row) {
            Sample in[4];
            std::memcpy(in, next, sizeof in);
            next += sizeof in;
            pixel = {to_float(in[0]), to_float(in[1]), to_float(in[2]), to_float(in[3])};
        }
    });
}

void write_row(Image& image, int y, std::span<const glm::vec4> row) {
    with_sample_type(image.type, [&]<class Sample>(Sample) {
        std::byte* next = &image.pixels[y * image.row_bytes()];
        for (const glm::vec4& pixel : row) {
            const Sample out[]{from_float<Sample>(pixel.x), from_float<Sample>(pixel.y), from_float<Sample>(pixel.z),
                               from_float<Sample>(pixel.w)};
            std::memcpy(next, out, sizeof out);
            next += sizeof out;
        }
    });
}

}  // namespace weft
