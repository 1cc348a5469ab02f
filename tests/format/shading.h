#pragma once

#include <string>

#include <doctest/doctest.h>

#include "support/pixels.h"

namespace weft::test {

/// A fragment shader whose colour is `expression`.
inline std::string shader_of(const std::string& declarations, const std::string& expression) {
    return "#version 330 core\n" + declarations + "\nout vec4 color;\nvoid main() { color = " + expression + "; }\n";
}

/// The settings for a square image.
inline Settings square(int side, std::vector<Settings::Param> params = {}) {
    return {.size = Extent{side, side}, .params = std::move(params)};
}

/// Where the centre of pixel `i` of `side` lies, from -1 to 1.
inline float centre_of(int i, int side) { return (2.F * i + 1) / side - 1; }

/// Checks that the pixels of a rectangle have one colour, and that all others are transparent black.
inline void check_rectangle(const Image& image, std::array<int, 2> corner, Extent size, Color color) {
    check_pixels(image, [=](int x, int y) {
        const bool inside =
            x >= corner[0] && x < corner[0] + size.width && y >= corner[1] && y < corner[1] + size.height;
        return inside ? color : Color{};
    });
}

}  // namespace weft::test
