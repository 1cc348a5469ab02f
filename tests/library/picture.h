#pragma once

#include <functional>
#include <string>
#include <vector>

#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include "support/pixels.h"

/// The CPU's side of the library's tests: images in double precision, and the formulas that several effects share.
namespace weft::test {

using Rgb = glm::dvec3;
using Rgba = glm::dvec4;

class Picture {
public:
    Picture(Extent size, const std::function<Rgba(int x, int y)>& color);
    explicit Picture(const Image& image);

    Extent size() const { return size_; }
    /// Past an edge, the nearest pixel.
    Rgba at(int x, int y) const;
    /// Bilinear, with whole numbers at pixels' centres.
    Rgba between(double x, double y) const;
    Picture scaled(Extent size) const;
    Image image(SampleType type = SampleType::float32) const;

private:
    Extent size_;
    std::vector<Rgba> pixels_;
};

/// Independent pixels, with colours from 0 to `peak` and alpha from 0 to 1.
Picture speckles(Extent size, double peak = 1, unsigned seed = 1);
/// Like a photograph: overlapping discs of every size, with hard edges and grain, in 8-bit values.
Picture photograph(Extent size);

double luma_of(const Rgba& color);
/// What std/cutoff keeps.
Rgba bright_part(const Rgba& color, double threshold);
/// The exact Gaussian blur, with mirrored edges.
Picture gaussian(const Picture& picture, double sigma);

/// In decibels, over the colour channels, for a peak of 1.
double psnr(const Picture& a, const Picture& b);
void check_picture(const Image& image, const Picture& expected, double tolerance);

/// Gives a texture four channels of data, as an attachment would. cut_out_test.cpp has the tests of pictures.
Settings::Input input(std::string name, const Picture& picture, SampleType type = SampleType::float32);

}  // namespace weft::test
