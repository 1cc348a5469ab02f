#include "library/picture.h"

#include <algorithm>
#include <cmath>
#include <memory>
#include <random>

#include <doctest/doctest.h>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace weft::test {
namespace {

double unit_random(std::mt19937& random) { return static_cast<double>(random()) / 0x1p32; }

Rgb random_rgb(std::mt19937& random) { return {unit_random(random), unit_random(random), unit_random(random)}; }

Color to_color(const Rgba& color) {
    const glm::vec4 narrow(color);
    return {narrow.r, narrow.g, narrow.b, narrow.a};
}

/// Blurs the rows, and makes them the columns.
Picture blur_and_turn(const Picture& picture, double sigma) {
    const int width = picture.size().width;
    const int reach = static_cast<int>(5 * sigma) + 1;
    // A mirrored row repeats every two widths, so the kernel is wrapped round to that length.
    std::vector<double> weights(std::min(2 * width, 2 * reach + 1));
    double total = 0;
    for (int i = -reach; i <= reach; ++i) {
        const double weight = std::exp(-0.5 * i * i / (sigma * sigma));
        weights[(i + reach) % weights.size()] += weight;
        total += weight;
    }
    return {{picture.size().height, width}, [&](int y, int x) {
                Rgba sum(0);
                int place = ((x - reach) % (2 * width) + 2 * width) % (2 * width);
                for (const double weight : weights) {
                    sum += weight * picture.at(place < width ? place : 2 * width - 1 - place, y);
                    place = (place + 1) % (2 * width);
                }
                return sum / total;
            }};
}

}  // namespace

Picture::Picture(Extent size, const std::function<Rgba(int, int)>& color) : size_(size) {
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) pixels_.push_back(color(x, y));
    }
}

Picture::Picture(const Image& image)
    : Picture(image.size, [&](int x, int y) {
          const Color color = image.pixel(x, y);
          return Rgba(color[0], color[1], color[2], color[3]);
      }) {}

Rgba Picture::at(int x, int y) const {
    return pixels_[std::clamp(y, 0, size_.height - 1) * size_.width + std::clamp(x, 0, size_.width - 1)];
}

Rgba Picture::between(double x, double y) const {
    const int left = static_cast<int>(std::floor(x));
    const int below = static_cast<int>(std::floor(y));
    const auto row = [&](int line) { return glm::mix(at(left, line), at(left + 1, line), x - left); };
    return glm::mix(row(below), row(below + 1), y - below);
}

Picture Picture::scaled(Extent size) const {
    return {size, [&](int x, int y) {
                return between((x + 0.5) * size_.width / size.width - 0.5,
                               (y + 0.5) * size_.height / size.height - 0.5);
            }};
}

Image Picture::image(SampleType type) const {
    return make_image(
        size_, [this](int x, int y) { return to_color(at(x, y)); }, type);
}

Picture speckles(Extent size, double peak, unsigned seed) {
    std::mt19937 random(seed);
    return {size, [&](int, int) {
                const Rgb color = random_rgb(random);
                return Rgba(peak * color, unit_random(random));
            }};
}

Picture photograph(Extent size) {
    struct Disc {
        Rgb place;
        Rgb color;
    };
    std::mt19937 random(7);
    std::vector<Disc> discs(40);
    for (Disc& disc : discs) disc = {random_rgb(random), 0.6 * unit_random(random) + 0.3 * random_rgb(random)};
    const double side = std::max(size.width, size.height);
    const Picture smooth(size, [&](int x, int y) {
        const auto top = std::find_if(discs.begin(), discs.end() - 1, [&](const Disc& disc) {
            return std::hypot(x - disc.place.x * size.width, y - disc.place.y * size.height) <
                   0.3 * side * disc.place.z * disc.place.z;
        });
        return Rgba(top->color + 0.1 * unit_random(random), 1);
    });
    return Picture(smooth.image(SampleType::uint8));
}

double luma_of(const Rgba& color) { return 0.299 * color.r + 0.587 * color.g + 0.114 * color.b; }

Rgba bright_part(const Rgba& color, double threshold) {
    return {Rgb(color) * glm::smoothstep(threshold - 0.1, threshold + 0.1, luma_of(color)), color.a};
}

Picture gaussian(const Picture& picture, double sigma) {
    return sigma == 0 ? picture : blur_and_turn(blur_and_turn(picture, sigma), sigma);
}

double psnr(const Picture& a, const Picture& b) {
    if (a.size() != b.size()) return 0;
    double squares = 1e-20;
    for (int y = 0; y < a.size().height; ++y) {
        for (int x = 0; x < a.size().width; ++x) {
            const Rgb error(a.at(x, y) - b.at(x, y));
            squares += glm::dot(error, error);
        }
    }
    return 10 * std::log10(3 * static_cast<double>(a.size().area()) / squares);
}

void check_picture(const Image& image, const Picture& expected, double tolerance) {
    CHECK(image.size == expected.size());
    check_pixels(
        image, [&](int x, int y) { return to_color(expected.at(x, y)); }, tolerance);
}

Settings::Input input(std::string name, const Picture& picture, SampleType type) {
    Image image = picture.image(type);
    image.color.data = true;
    return {std::move(name), std::make_shared<const Image>(std::move(image))};
}

}  // namespace weft::test
