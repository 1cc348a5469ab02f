#include "assets/image/cube_map.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <numbers>

#include <fmt/core.h>

#include "assets/codes.h"
#include "assets/image/pixels.h"
#include "assets/image/samples.h"

namespace weft {
namespace {

constexpr const char* face_names[] = {"+x", "-x", "+y", "-y", "+z", "-z"};

void require_like_first(std::span<const CubeFace> faces, std::size_t index) {
    const Image& first = faces.front().image;
    const Image& face = faces[index].image;
    const auto fail = [&](const std::string& problem, const char* hint) {
        throw Failure(code::bad_cube_map, faces[index].named_at,
                      fmt::format("the {} face is {}", face_names[index], problem), hint);
    };
    const auto [width, height] = face.size;
    if (index > 0 && face.size != first.size) {
        fail(fmt::format("{}x{}, but the +x face is {}x{}", width, height, first.size.width, first.size.height),
             "the faces of a cube map are squares of one size");
    }
    if (width != height)
        fail(fmt::format("{}x{}, which is not square", width, height),
             R"(for one panorama, write "file" and "cube": true)");
    if (face.linear != first.linear) {
        fail(face.linear ? "linear light, but the +x face is not" : "not linear light, but the +x face is",
             "save all six in one type of file");
    }
}

template <class Sample>
class PanoramaResampler {
public:
    PanoramaResampler(const Image& panorama, Image& cube) : panorama_(panorama), cube_(cube), side_(cube.size.width) {}

    /// The four sides are the same but for a turn, and so are the top and the bottom but for a flip.
    void run() {
        constexpr float pi = std::numbers::pi_v<float>;
        for (int y = 0; y < side_; ++y) {
            for (int x = 0; x < side_; ++x) {
                const float s = static_cast<float>(2 * x + 1) / static_cast<float>(side_) - 1;
                const float t = static_cast<float>(2 * y + 1) / static_cast<float>(side_) - 1;
                const float turn = std::atan(s) / (2 * pi);
                const float height = 0.5F - std::atan(t / std::sqrt(1 + s * s)) / pi;
                fill(0, x, y, 0.75F - turn, height);
                fill(1, x, y, 0.25F - turn, height);
                fill(4, x, y, 1 - turn, height);
                fill(5, x, y, 0.5F - turn, height);
                const float around = 0.5F + std::atan2(s, -t) / (2 * pi);
                const float from_pole = std::atan(std::sqrt(s * s + t * t)) / pi;
                fill(2, x, y, around, 1 - from_pole);
                fill(3, x, side_ - 1 - y, around, from_pole);
            }
        }
    }

private:
    using Texel = std::array<Sample, 4>;

    Texel texel(int x, int y) const {
        const auto [width, height] = panorama_.size;
        const std::size_t index = std::size_t{1} * std::clamp(y, 0, height - 1) * width + (x + width) % width;
        Texel found;
        std::memcpy(found.data(), &panorama_.pixels[index * sizeof found], sizeof found);
        return found;
    }

    void fill(int face, int x, int y, float u, float v) {
        const float column = u * static_cast<float>(panorama_.size.width) - 0.5F;
        const float row = v * static_cast<float>(panorama_.size.height) - 0.5F;
        const float left = std::floor(column);
        const float below = std::floor(row);
        const auto i = static_cast<int>(left);
        const auto j = static_cast<int>(below);
        const Texel corners[] = {texel(i, j), texel(i + 1, j), texel(i, j + 1), texel(i + 1, j + 1)};
        const auto mix = [](float a, float b, float share) { return a + (b - a) * share; };
        Texel mixed;
        for (std::size_t c = 0; c < mixed.size(); ++c) {
            const auto along = [&](int first) {
                return mix(to_float(corners[first][c]), to_float(corners[first + 1][c]), column - left);
            };
            mixed[c] = from_float<Sample>(mix(along(0), along(2), row - below));
        }
        std::memcpy(&cube_.pixels[(face * side_ + y) * cube_.row_bytes() + x * sizeof mixed], mixed.data(),
                    sizeof mixed);
    }

    const Image& panorama_;
    Image& cube_;
    int side_;
};

}  // namespace

Image stack_faces(std::span<const CubeFace> faces) {
    SampleType type = SampleType::uint8;
    for (std::size_t i = 0; i < faces.size(); ++i) {
        require_like_first(faces, i);
        type = std::max(type, faces[i].image.type);
    }
    const int side = faces.front().image.size.width;
    Image cube = blank_image({side, side * cube_faces}, type);
    cube.linear = faces.front().image.linear;
    cube.color.space = faces.front().image.color.space;
    std::byte* next = cube.pixels.data();
    for (const CubeFace& face : faces) {
        // Unlike any other texture, a face starts at its top row.
        const Image image = convert_image(face.image, type);
        for (int y = 0; y < side; ++y) next = std::copy_n(row_from_top(image, y), image.row_bytes(), next);
    }
    return cube;
}

Image cube_from_panorama(const Image& panorama) {
    // Four faces span its width. A small one gets more texels, which keep its curves round.
    const int side = std::max(panorama.size.width / 4, std::min(panorama.size.width, 64));
    Image cube = blank_like(panorama, {side, side * cube_faces});
    with_sample_type(panorama.type, [&]<class Sample>(Sample) { PanoramaResampler<Sample>(panorama, cube).run(); });
    return cube;
}

}  // namespace weft
