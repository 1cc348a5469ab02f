
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

#include <glm/vec3.hpp>

#include "assets/color/convert.h"
#include "assets/image/pixels.h"

namespace weft {
namespace {

/// A Footprint is the run of source pixels under one result pixel, along one axis. Its weights add up to 1.
struct Footprint {
    int first = 0;
    std::vector<float> weights;
};

std::vector<Footprint> footprints(int source, int result, int target) {
    const double width = std::max(1.0 * source / target, 1.0);
    std::vector<Footprint> all(result);
    for (int i = 0; i < result; ++i) {
        const double centre = (i + 0.5) * source / result;
        const double from = std::max(centre - width / 2, 0.0);
        const double to = std::min<double>(centre + width / 2, source);
        constexpr double sliver = 1e-6;  // A pixel that only rounding includes could bring a NaN with it.
        all[i].first = static_cast<int>(from + sliver);
        for (int at = all[i].first; at < to - sliver; ++at)
            all[i].weights.push_back(
                static_cast<float>((std::min(at + 1.0, to) - std::max(1.0 * at, from)) / (to - from)));
    }
    return all;
}

/// Returns the smallest size of the picture's proportions that covers the target, or else the picture's own.
Extent covering_size(Extent picture, Extent target) {
    const double scale =
        std::min(std::max(1.0 * target.width / picture.width, 1.0 * target.height / picture.height), 1.0);
    const auto side = [&](int own, int wanted) {
        const auto scaled = static_cast<int>(std::lround(own * scale));
        return scaled <= wanted + 1 ? std::min(wanted, own) : scaled;
    };
    return {side(picture.width, target.width), side(picture.height, target.height)};
}

/// Adds a share of a row of 8-bit pixels to `sums`. Nearly all video and photos come this way, so it takes the pixels
/// in blocks of a fixed size, which compilers turn into vector instructions.
void add_bytes(const std::byte* row, float share, std::span<glm::vec4> sums) {
    const float scale = share / 255;
    const auto add_block = [&]<std::size_t Pixels>(std::size_t first) {
        std::uint8_t bytes[4 * Pixels];
        float samples[4 * Pixels];
        std::memcpy(bytes, row + 4 * first, sizeof bytes);
        std::memcpy(samples, &sums[first], sizeof samples);
        for (std::size_t i = 0; i < 4 * Pixels; ++i) samples[i] += scale * static_cast<float>(bytes[i]);
        std::memcpy(static_cast<void*>(&sums[first]), samples, sizeof samples);
    };
    std::size_t x = 0;
    for (; x + 4 <= sums.size(); x += 4) add_block.operator()<4>(x);
    for (; x < sums.size(); ++x) add_block.operator()<1>(x);
}

}  // namespace

Image shrink_for(const Image& picture, Extent target) {
    Image result = blank_like(picture, covering_size(picture.size, target));
    const auto columns = footprints(picture.size.width, result.size.width, target.width);
    const auto rows = footprints(picture.size.height, result.size.height, target.height);
    const bool weighted = has_transparency(picture);
    // Transparent pixels count for next to nothing, so an area that has only those keeps its hidden colour.
    const float hidden_weight = picture.color.alpha == Alpha::emissive ? 1 : 1e-12F;
    const auto weight_of = [&](float alpha) { return alpha > 0 ? alpha : hidden_weight; };

    std::vector<glm::vec4> source(picture.size.width);
    std::vector<glm::vec4> sums(picture.size.width);
    std::vector<glm::vec4> means(result.size.width);
    for (int y = 0; y < result.size.height; ++y) {
        std::ranges::fill(sums, glm::vec4(0));
        int row = rows[y].first;
        for (const float share : rows[y].weights) {
            if (picture.type == SampleType::uint8 && !weighted) {
                add_bytes(&picture.pixels[row++ * picture.row_bytes()], share, sums);
                continue;
            }
            read_row(picture, row++, source);
            if (weighted) {
                for (glm::vec4& pixel : source) pixel = glm::vec4(glm::vec3(pixel) * weight_of(pixel.w), pixel.w);
            }
            for (std::size_t x = 0; x < sums.size(); ++x) sums[x] += share * source[x];
        }
        for (std::size_t x = 0; x < means.size(); ++x) {
            glm::vec4 mean(0);
            const glm::vec4* sum = &sums[columns[x].first];
            for (const float share : columns[x].weights) mean += share * *sum++;
            means[x] =
                weighted ? glm::vec4(glm::vec3(mean) / weight_of(mean.w), mean.w) : glm::vec4(glm::vec3(mean), 1);
        }
        write_row(result, y, means);
    }
    return result;
}

}  // namespace weft
