#include "video/yuv.h"

#include <algorithm>
#include <cmath>
#include <random>

#include <doctest/doctest.h>

#include "support/pixels.h"

namespace weft::test {
namespace {

std::vector<std::byte> planes_of(std::initializer_list<std::vector<int>> planes) {
    std::vector<std::byte> bytes;
    for (const std::vector<int>& plane : planes) {
        for (const int sample : plane) bytes.push_back(static_cast<std::byte>(sample));
    }
    return bytes;
}

/// BT.709's formula, in its own figures.
Color rgb_of(double y, double cb, double cr) {
    const auto unit = [&](double from_cb, double from_cr) {
        return static_cast<float>(
            std::clamp((y - 16) / 219 + (from_cb * (cb - 128) + from_cr * (cr - 128)) / 224, 0.0, 1.0));
    };
    return {unit(0, 1.5748), unit(-0.187324, -0.468124), unit(1.8556, 0), 1};
}

}  // namespace

TEST_CASE("any Y'CbCr becomes the nearest RGB") {
    std::mt19937 random(3);
    const auto sample = [&] { return std::clamp(static_cast<int>(random() % 300) - 22, 0, 255); };
    for (int trial = 0; trial < 300; ++trial) {
        std::vector<int> luma(36 * 2);
        std::ranges::generate(luma, sample);
        const int cb = sample();
        const int cr = sample();
        const auto planes = planes_of({luma, std::vector(18, cb), std::vector(18, cr)});
        check_pixels(
            video::from_yuv(planes, {36, 2}, video::bt709),
            [&](int x, int y) { return rgb_of(luma[(1 - y) * 36 + x], cb, cr); }, 0.6 / 255);
    }
}

TEST_CASE("any RGB becomes the nearest Y'CbCr, at any size") {
    std::mt19937 random(4);
    const auto channel = [&] {
        return static_cast<float>(std::clamp(static_cast<int>(random() % 400) - 72, 0, 255)) / 255;
    };
    for (int trial = 0; trial < 300; ++trial) {
        const Color colour{channel(), channel(), channel(), 1};
        const Extent size{1 + trial % 37, 1 + trial % 3};
        std::vector<std::byte> planes(video::yuv_bytes(size));
        video::to_yuv(make_image(
                          size, [&](int, int) { return colour; }, SampleType::uint8),
                      video::bt709, planes);
        const double luma = 0.2126 * colour[0] + 0.7152 * colour[1] + 0.0722 * colour[2];
        const double cb = 128 + 224 * (colour[2] - luma) / 1.8556;
        const double cr = 128 + 224 * (colour[0] - luma) / 1.5748;
        double worst = 0;
        for (std::size_t i = 0; i < planes.size(); ++i) {
            const std::size_t sixth = 6 * i / planes.size();
            worst = std::max(worst, std::abs(static_cast<int>(planes[i]) - (sixth < 4    ? 16 + 219 * luma
                                                                            : sixth == 4 ? cb
                                                                                         : cr)));
        }
        CHECK(worst < 0.6);
    }
}

TEST_CASE("chroma is level with the even columns, and between its two rows") {
    const auto red = [](double x, double row) { return static_cast<int>(80 + 8 * x + 4 * row); };
    std::vector<int> cr(16);
    for (int i = 0; i < 16; ++i) cr[i] = red(i % 4 * 2, (i >> 2) * 2 + 0.5);
    const auto planes = planes_of({std::vector(64, 126), std::vector(16, 128), cr});
    const Image image = video::from_yuv(planes, {8, 8}, video::bt709);
    for (int row = 1; row < 7; ++row) {
        for (int x = 0; x < 7; ++x)
            CHECK(std::abs(image.pixel(x, 7 - row)[0] - rgb_of(126, 128, red(x, row))[0]) < 0.6 / 255);
    }
    std::vector<std::byte> again(planes.size());
    video::to_yuv(image, video::bt709, again);
    for (const int inner : {5, 6, 9, 10}) CHECK(static_cast<int>(again[80 + inner]) == cr[inner]);
}

}  // namespace weft::test
