#include <cmath>
#include <random>

#include <lcms2.h>

#include "assets/color/convert.h"
#include "assets/color/profile.h"
#include "assets/color/space.h"
#include "assets/image/pixels.h"
#include "fixtures.h"

namespace weft::test {
namespace {

Image flat_floats(const Rgba& colour, const ColorDescription& description, bool linear = false) {
    Image image = image_of({1, 1}, SampleType::float32, bytes_of<float>({colour[0], colour[1], colour[2], colour[3]}));
    image.color = description;
    image.linear = linear;
    return image;
}

/// Returns a profile with ProPhoto's primaries and a curve of a power with a straight toe.
std::string wide_profile(double gamma, double toe) {
    const double parameters[]{gamma, 1, 0, toe > 0 ? std::pow(toe, gamma - 1) : 0, toe};
    cmsToneCurve* curve = cmsBuildParametricToneCurve(nullptr, 4, parameters);
    cmsToneCurve* const curves[]{curve, curve, curve};
    const cmsCIExyYTRIPLE primaries{{0.7347, 0.2653, 1}, {0.1596, 0.8404, 1}, {0.0366, 0.0001, 1}};
    cmsHPROFILE profile = cmsCreateRGBProfile(cmsD50_xyY(), &primaries, curves);
    std::string bytes(4096, '\0');
    auto size = static_cast<cmsUInt32Number>(bytes.size());
    REQUIRE(cmsSaveProfileToMem(profile, bytes.data(), &size));
    cmsCloseProfile(profile);
    cmsFreeToneCurve(curve);
    return bytes.substr(0, size);
}

}  // namespace

TEST_CASE("conversion agrees with Little CMS, whether or not it recognises the profile's curve") {
    std::mt19937 random(3);
    for (const double toe : {0.0, 0.2}) {
        const std::string icc = wide_profile(1.8, toe);
        Image image = blank_image({300, 240}, SampleType::uint8);
        for (std::byte& byte : image.pixels) byte = static_cast<std::byte>(random());
        image.color.space = space_from_profile(icc);
        CHECK(image.color.space.transfer == (toe > 0 ? Transfer::profile : Transfer::gamma));

        cmsHPROFILE from = cmsOpenProfileFromMem(icc.data(), icc.size());
        cmsHPROFILE to = cmsCreate_sRGBProfile();
        cmsHTRANSFORM transform =
            cmsCreateTransform(from, TYPE_RGBA_8, to, TYPE_RGBA_8, INTENT_RELATIVE_COLORIMETRIC, cmsFLAGS_NOOPTIMIZE);
        std::vector<std::byte> expected = image.pixels;
        cmsDoTransform(transform, expected.data(), expected.data(), image.size.area());
        cmsDeleteTransform(transform);
        cmsCloseProfile(from);
        cmsCloseProfile(to);

        const Image shown = to_display(image);
        int worst = 0;
        for (std::size_t i = 0; i < expected.size(); ++i)
            worst = std::max(worst, std::abs(static_cast<int>(shown.pixels[i]) - static_cast<int>(expected[i])));
        CHECK(worst <= 1);
    }
}

TEST_CASE("a profile that Weft makes is read back as the same space, and a damaged one as sRGB") {
    for (const Cicp codes : {Cicp{12, 13}, Cicp{9, 4}}) {
        const auto back = cicp_of(space_from_profile(profile_of(space_from_cicp(codes))));
        CHECK((back && back->primaries == codes.primaries && back->transfer == codes.transfer));
    }
    CHECK(profile_of({}).empty());
    CHECK(space_from_profile(wide_profile(2, 0).substr(0, 200)) == ColorSpace{});
}

TEST_CASE("HDR's reference white is a light of 1, and its peak is tone-mapped to white") {
    // BT.2408 puts reference white at 58% in PQ and 75% in HLG. 1000 cd/m² is 75.2% and 100%.
    for (const auto& [transfer, white, peak] : {std::tuple{16, 0.5807F, 0.7518F}, std::tuple{18, 0.75F, 1.0F}}) {
        const ColorSpace space = space_from_cicp({9, transfer});
        const Image light = convert_image(flat_floats({white, white, white, 1}, {space}), {SampleType::float32, true});
        CHECK(light.pixel(0, 0)[1] == doctest::Approx(1).epsilon(0.003));
        CHECK(convert_image(light, {SampleType::float32, false, space}).pixel(0, 0)[0] ==
              doctest::Approx(white).epsilon(1e-3));
        CHECK(to_display(flat_floats({peak, peak, peak, 1}, {space})).pixel(0, 0) == Rgba{1, 1, 1, 1});
        CHECK(to_display(flat_floats({0.18F, 0.18F, 0.18F, 1}, {space}, true)).pixel(0, 0)[2] == 118 / 255.0F);
    }
}

TEST_CASE("a colour whose alpha is 0 is hidden if it is straight, and shows if it is light") {
    const auto over_black = [](Alpha alpha) {
        return convert_image(flat_floats({0.5F, 0, 0, 0}, {.alpha = alpha}),
                             {.type = SampleType::float32, .alpha = Alpha::opaque})
            .pixel(0, 0);
    };
    CHECK(over_black(Alpha::straight) == Rgba{0, 0, 0, 1});
    CHECK(over_black(Alpha::premultiplied) == Rgba{0.5F, 0, 0, 1});
    CHECK(over_black(Alpha::emissive) == Rgba{0.5F, 0, 0, 1});
}

TEST_CASE("an sRGB picture needs no conversion for a file of its own depth") {
    Image photo = image_of({1, 1}, SampleType::uint8, bytes_of({1, 2, 3, 255}));
    CHECK_FALSE(needs_conversion(photo, {.alpha = Alpha::opaque}));
    photo.color.space = space_from_cicp({12, 13});
    CHECK_FALSE(needs_conversion(photo, {.space = photo.color.space, .alpha = Alpha::opaque}));
    CHECK(needs_conversion(photo, {}));
}

}  // namespace weft::test
