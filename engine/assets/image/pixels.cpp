#include "assets/image/pixels.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <stdexcept>
#include <type_traits>

#include "assets/image/samples.h"

namespace weft {
namespace {

float encode_srgb(float linear) {
    return linear <= 0.0031308F ? 12.92F * linear : 1.055F * std::pow(linear, 1 / 2.4F) - 0.055F;
}

template <class From, class To, class Colour, class Alpha>
void map_samples(const Image& source, Image& target, Colour colour, Alpha alpha) {
    const std::byte* from = source.pixels.data();
    std::byte* to = target.pixels.data();
    for (std::size_t i = 0, count = source.size.area(); i < count; ++i) {
        From in[4];
        std::memcpy(in, from + i * sizeof in, sizeof in);
        const To out[4]{colour(in[0]), colour(in[1]), colour(in[2]), alpha(in[3])};
        std::memcpy(to + i * sizeof out, out, sizeof out);
    }
}

/// `convert` of every value of a 16-bit type, as a function that looks the answer up.
template <class From, class Convert>
auto tabulated(Convert convert) {
    std::vector<std::invoke_result_t<Convert, From>> table(1 << 16);
    for (std::size_t bits = 0; bits < table.size(); ++bits) {
        table[bits] = convert(std::bit_cast<From>(static_cast<std::uint16_t>(bits)));
    }
    return [table = std::move(table)](From sample) { return table[std::bit_cast<std::uint16_t>(sample)]; };
}

template <class From, class To>
void convert_samples(const Image& source, Image& target) {
    const auto plain = [](From sample) { return from_float<To>(to_float(sample)); };
    const auto colour = [encode = source.linear && !target.linear](From sample) {
        return from_float<To>(encode ? encode_srgb(to_float(sample)) : to_float(sample));
    };
    if constexpr (sizeof(From) == 2) {
        constexpr std::size_t area_worth_a_table = 1 << 16;
        if (source.size.area() > area_worth_a_table) {
            return map_samples<From, To>(source, target, tabulated<From>(colour), tabulated<From>(plain));
        }
    }
    map_samples<From, To>(source, target, colour, plain);
}

}  // namespace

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

Image convert_image(const Image& image, SampleType type) {
    const bool stays_linear = image.linear && (type == SampleType::float16 || type == SampleType::float32);
    if (type == image.type && stays_linear == image.linear) return image;
    Image result = blank_image(image.size, type);
    result.linear = stays_linear;
    result.grey = image.grey;
    with_sample_type(image.type, [&]<class From>(From) {
        with_sample_type(type, [&]<class To>(To) { convert_samples<From, To>(image, result); });
    });
    return result;
}

Image to_display(const Image& image) { return convert_image(image, SampleType::uint8); }

}  // namespace weft
