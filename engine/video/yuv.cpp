#include "video/yuv.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <vector>

#include "assets/image/pixels.h"

// Wider vectors take a third off the time. The loader picks the version that the processor can run.
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__)
#define WEFT_ALSO_FOR_AVX2 [[gnu::flatten, gnu::target_clones("avx2", "default")]]
#else
#define WEFT_ALSO_FOR_AVX2
#endif

// The loops are plain and their arithmetic is 16-bit fixed point, so that compilers vectorise them on any processor.
namespace weft::video {
namespace {

using Short = std::int16_t;
using Row = std::vector<Short>;
using Weights = std::array<Short, 3>;

constexpr double luma_span = 219.0 / 255;
constexpr double chroma_span = 224.0 / 255;

Short fixed(double value, int fraction_bits) {
    return static_cast<Short>(std::lround(std::ldexp(value, fraction_bits)));
}
Short high_product(int a, Short b) { return static_cast<Short>(static_cast<Short>(a) * b >> 16); }
Short level(std::byte sample) { return static_cast<Short>(sample); }

/// Rounds and clamps a value with five bits of fraction.
std::byte to_sample(int value) {
    const auto rounded = static_cast<Short>(static_cast<Short>(value + 17) >> 5);
    return static_cast<std::byte>(std::min<Short>(std::max<Short>(rounded, 0), 255));
}

/// A sample at its place in a pixel's word. Whole words are stored several times as fast as bytes.
std::uint32_t placed(std::byte sample, int channel) {
    return static_cast<std::uint32_t>(sample)
           << 8 * (std::endian::native == std::endian::little ? channel : 3 - channel);
}

/// Interpolates a row of chroma for each pixel, about 0 and with eight bits of fraction.
void spread_chroma(const std::byte* near, const std::byte* far, int count, Short* out) {
    const auto blend = [&](int x) { return static_cast<Short>(3 * level(near[x]) + level(far[x]) - 512); };
    for (int x = 0; x < count - 1; ++x) {
        out[2 * x] = static_cast<Short>(blend(x) * 64);
        out[2 * x + 1] = static_cast<Short>((blend(x) + blend(x + 1)) * 32);
    }
    out[2 * count - 2] = out[2 * count - 1] = static_cast<Short>(blend(count - 1) * 64);
}

void decode_row(const std::byte* luma, const Short* cb, const Short* cr, int width, const ColourMatrix& matrix,
                std::byte* out) {
    const double green = 1 - matrix.red - matrix.blue;
    const double red_gain = 2 * (1 - matrix.red) / chroma_span;
    const double blue_gain = 2 * (1 - matrix.blue) / chroma_span;
    const Short from_luma = fixed(1 / luma_span, 14);
    const Short red_from_cr = fixed(red_gain, 13);
    const Short blue_from_cb = fixed(blue_gain, 13);
    const Short green_from_cr = fixed(-red_gain * matrix.red / green, 13);
    const Short green_from_cb = fixed(-blue_gain * matrix.blue / green, 13);
    for (int x = 0; x < width; ++x) {
        const Short grey = high_product((level(luma[x]) - 16) * 128, from_luma);
        const Short blueness = cb[x];
        const Short redness = cr[x];
        const std::uint32_t pixel =
            placed(to_sample(grey + high_product(redness, red_from_cr)), 0) |
            placed(to_sample(grey + high_product(redness, green_from_cr) + high_product(blueness, green_from_cb)), 1) |
            placed(to_sample(grey + high_product(blueness, blue_from_cb)), 2) | placed(std::byte{255}, 3);
        std::memcpy(out + 4 * x, &pixel, sizeof pixel);
    }
}

/// Red, green and blue apart, with seven bits of fraction.
using Channels = std::array<Row, 3>;

/// The channels have one more pixel at each end, which repeats its neighbour.
void split_row(const std::byte* pixels, int width, Channels& channels) {
    Short* red = &channels[0][1];
    Short* green = &channels[1][1];
    Short* blue = &channels[2][1];
    for (int x = 0; x < width; ++x) {
        red[x] = static_cast<Short>(level(pixels[4 * x]) * 128);
        green[x] = static_cast<Short>(level(pixels[4 * x + 1]) * 128);
        blue[x] = static_cast<Short>(level(pixels[4 * x + 2]) * 128);
    }
    for (Row& channel : channels) {
        channel[0] = channel[1];
        channel[width + 1] = channel[width];
    }
}

/// Filters two rows down to one of half the width.
void gather_chroma(const Short* upper, const Short* lower, int count, Short* out) {
    const auto column = [&](int x) { return static_cast<Short>((upper[x] >> 3) + (lower[x] >> 3)); };
    for (int x = 0; x < count; ++x)
        out[x + 1] = static_cast<Short>(column(2 * x) + 2 * column(2 * x + 1) + column(2 * x + 2));
}

void weigh_row(const Channels& channels, Weights weights, int offset, int count, std::byte* out) {
    const Short* red = &channels[0][1];
    const Short* green = &channels[1][1];
    const Short* blue = &channels[2][1];
    for (int x = 0; x < count; ++x) {
        out[x] = to_sample(offset * 32 + high_product(red[x], weights[0]) + high_product(green[x], weights[1]) +
                           high_product(blue[x], weights[2]));
    }
}

Weights scaled(double red, double green, double blue, double scale) {
    return {fixed(red * scale, 14), fixed(green * scale, 14), fixed(blue * scale, 14)};
}

}  // namespace

WEFT_ALSO_FOR_AVX2 Image from_yuv(std::span<const std::byte> planes, Extent size, const ColourMatrix& matrix) {
    Image image = blank_image(size, SampleType::uint8);
    const int half = size.width / 2;
    std::array chroma{Row(size.width), Row(size.width)};
    for (int y = 0; y < size.height; ++y) {
        const int far = std::clamp(y / 2 + (y % 2 == 0 ? -1 : 1), 0, size.height / 2 - 1);
        for (const int i : {0, 1}) {
            const std::byte* plane = &planes[size.area() / 4 * (4 + i)];
            spread_chroma(plane + y / 2 * half, plane + far * half, half, chroma[i].data());
        }
        decode_row(&planes[y * size.width], chroma[0].data(), chroma[1].data(), size.width, matrix,
                   row_from_top(image, y));
    }
    return image;
}

WEFT_ALSO_FOR_AVX2 void to_yuv(const Image& image, const ColourMatrix& matrix, std::span<std::byte> planes) {
    const double green = 1 - matrix.red - matrix.blue;
    const Weights luma = scaled(matrix.red, green, matrix.blue, luma_span);
    const std::array chroma{scaled(-matrix.red, -green, 1 - matrix.blue, chroma_span / 2 / (1 - matrix.blue)),
                            scaled(1 - matrix.red, -green, -matrix.blue, chroma_span / 2 / (1 - matrix.red))};
    const Extent size = even_size(image.size);
    const int half = size.width / 2;
    const Row blank(size.width + 2);
    Channels gathered{blank, blank, blank};
    std::array pair{gathered, gathered};
    for (int y = 0; y < size.height; ++y) {
        split_row(row_from_top(image, std::min(y, image.size.height - 1)), image.size.width, pair[y % 2]);
        weigh_row(pair[y % 2], luma, 16, size.width, &planes[y * size.width]);
        if (y % 2 == 0) continue;
        for (const int i : {0, 1, 2}) gather_chroma(pair[0][i].data(), pair[1][i].data(), half, gathered[i].data());
        for (const int i : {0, 1})
            weigh_row(gathered, chroma[i], 128, half, &planes[size.area() / 4 * (4 + i) + y / 2 * half]);
    }
}

}  // namespace weft::video
