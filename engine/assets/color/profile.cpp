#include "assets/color/profile.h"

#include <algorithm>
#include <cmath>
#include <new>

#include <lcms2.h>

#include "assets/codes.h"
#include "assets/color/space.h"
#include "assets/color/transfer.h"
#include "assets/image/pixels.h"
#include "assets/image/samples.h"
#include "base/diagnostics.h"

namespace weft {
namespace {

using Profile = std::unique_ptr<void, decltype(&cmsCloseProfile)>;
using CmsTransform = std::unique_ptr<void, decltype(&cmsDeleteTransform)>;
using ToneCurve = std::unique_ptr<cmsToneCurve, decltype(&cmsFreeToneCurve)>;

Profile open_profile(std::string_view icc) {
    return {cmsOpenProfileFromMem(icc.data(), static_cast<cmsUInt32Number>(icc.size())), cmsCloseProfile};
}

ToneCurve tone_curve_of(const ColorSpace& space) {
    constexpr int power_with_toe = 4;
    constexpr double srgb[]{2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045};
    return {has_srgb_curve(space) ? cmsBuildParametricToneCurve(nullptr, power_with_toe, srgb)
                                  : cmsBuildGamma(nullptr, space.gamma),
            cmsFreeToneCurve};
}

Profile rgb_profile(const Primaries& primaries, cmsToneCurve* curve) {
    const auto point = [](std::array<float, 2> xy) { return cmsCIExyY{xy[0], xy[1], 1}; };
    const cmsCIExyY white = point(primaries.white);
    const cmsCIExyYTRIPLE corners{point(primaries.red), point(primaries.green), point(primaries.blue)};
    cmsToneCurve* const curves[]{curve, curve, curve};
    Profile profile(cmsCreateRGBProfile(&white, &corners, curves), cmsCloseProfile);
    if (!profile) throw Failure(code::bad_image, {}, "no ICC profile can describe the picture's colour space");
    return profile;
}

std::string profile_bytes(const Profile& profile) {
    cmsUInt32Number size = 0;
    cmsSaveProfileToMem(profile.get(), nullptr, &size);
    std::string bytes(size, '\0');
    if (!cmsSaveProfileToMem(profile.get(), bytes.data(), &size)) throw std::bad_alloc();
    // The header's date is fixed at 1 January 2000, so that the same picture always gives the same file.
    constexpr std::size_t date_offset = 24;
    constexpr char date[12]{0x07, '\xD0', 0, 1, 0, 1};
    return bytes.replace(date_offset, sizeof date, date, sizeof date);
}

CmsTransform light_transform(const ColorSpace& space, ProfileTransform::Direction direction) {
    Profile from = open_profile(space.icc ? std::string_view(*space.icc) : "");
    Profile to = rgb_profile(space.primaries, tone_curve_of({{}, Transfer::gamma, 1}).get());
    if (!from) return {nullptr, cmsDeleteTransform};
    if (direction == ProfileTransform::Direction::encode) std::swap(from, to);
    return {cmsCreateTransform(from.get(), TYPE_RGBA_FLT, to.get(), TYPE_RGBA_FLT, INTENT_RELATIVE_COLORIMETRIC,
                               cmsFLAGS_BLACKPOINTCOMPENSATION),
            cmsDeleteTransform};
}

/// Most profiles hold the sRGB curve or a plain power, as a formula or as a table. Those need no Little CMS later on.
void recognise_curves(ColorSpace& space, const Profile& profile) {
    std::vector<const cmsToneCurve*> curves;
    for (const cmsTagSignature tag : {cmsSigRedTRCTag, cmsSigGreenTRCTag, cmsSigBlueTRCTag}) {
        curves.push_back(static_cast<const cmsToneCurve*>(cmsReadTag(profile.get(), tag)));
        if (!curves.back()) return;
    }
    const float gamma = std::round(-std::log2(cmsEvalToneCurveFloat(curves[0], 0.5F)) * 1000) / 1000;
    for (const ColorSpace& guess : {ColorSpace{}, ColorSpace{{}, Transfer::gamma, gamma}}) {
        const auto fits = [&](const cmsToneCurve* curve) {
            for (int level = 0; level <= 255; level += 5) {
                const float sample = static_cast<float>(level) / 255;
                const float error = encode_sample(guess, cmsEvalToneCurveFloat(curve, sample)) - sample;
                if (!(std::abs(error) < 0.75F / 255)) return false;
            }
            return true;
        };
        if (!std::ranges::all_of(curves, fits)) continue;
        space.transfer = guess.transfer;
        space.gamma = guess.gamma;
        return;
    }
}

template <class Sample>
void apply_ideal_inks(Image& image) {
    auto* samples = reinterpret_cast<Sample*>(image.pixels.data());
    for (std::size_t i = 0; i < 4 * image.size.area(); i += 4) {
        const float paper = 1 - to_float(samples[i + 3]);
        for (std::size_t c = i; c < i + 3; ++c) samples[c] = from_float<Sample>((1 - to_float(samples[c])) * paper);
    }
}

}  // namespace

ColorSpace space_from_profile(std::string_view icc) {
    const Profile profile = icc.empty() ? Profile(nullptr, cmsCloseProfile) : open_profile(icc);
    if (!profile) return {};
    if (cmsGetColorSpace(profile.get()) == cmsSigGrayData) {
        // A graph's result has colours, so the grey curve goes into an RGB profile.
        auto* curve = static_cast<cmsToneCurve*>(cmsReadTag(profile.get(), cmsSigGrayTRCTag));
        return curve ? space_from_profile(profile_bytes(rgb_profile({}, curve))) : ColorSpace{};
    }
    if (cmsGetColorSpace(profile.get()) != cmsSigRgbData) return {};

    ColorSpace space{.transfer = Transfer::profile, .icc = std::make_shared<const std::string>(icc)};
    if (cmsIsMatrixShaper(profile.get()) && !cmsIsTag(profile.get(), cmsSigAToB0Tag)) {
        const auto colorant = [&](cmsTagSignature tag) {
            const auto* xyz = static_cast<const cmsCIEXYZ*>(cmsReadTag(profile.get(), tag));
            return xyz ? glm::dvec3(xyz->X, xyz->Y, xyz->Z) : glm::dvec3(0);
        };
        space.primaries = primaries_from_colorants(
            {colorant(cmsSigRedColorantTag), colorant(cmsSigGreenColorantTag), colorant(cmsSigBlueColorantTag)});
        recognise_curves(space, profile);
    }
    const bool usable =
        space.transfer != Transfer::profile || light_transform(space, ProfileTransform::Direction::decode);
    return usable ? space : ColorSpace{};
}

std::string profile_of(const ColorSpace& space) {
    if (space.icc) return *space.icc;
    return is_srgb(space) ? "" : profile_bytes(rgb_profile(space.primaries, tone_curve_of(space).get()));
}

bool can_encode_to(const ColorSpace& space) {
    return space.transfer != Transfer::profile || light_transform(space, ProfileTransform::Direction::encode);
}

void cmyk_to_srgb(Image& image, std::string_view icc) {
    const bool deep = image.type == SampleType::uint16;
    CmsTransform transform(nullptr, cmsDeleteTransform);
    if (const Profile inks = open_profile(icc)) {
        const Profile srgb(cmsCreate_sRGBProfile(), cmsCloseProfile);
        transform.reset(cmsCreateTransform(inks.get(), deep ? TYPE_CMYK_16 : TYPE_CMYK_8, srgb.get(),
                                           deep ? TYPE_RGBA_16 : TYPE_RGBA_8, INTENT_PERCEPTUAL, 0));
    }
    if (transform) {
        cmsDoTransform(transform.get(), image.pixels.data(), image.pixels.data(),
                       static_cast<cmsUInt32Number>(image.size.area()));
    } else {
        deep ? apply_ideal_inks<std::uint16_t>(image) : apply_ideal_inks<std::uint8_t>(image);
    }
    make_opaque(image);
}

ProfileTransform::ProfileTransform(const ColorSpace& space, Direction direction)
    : transform_(light_transform(space, direction)) {
    if (!transform_) throw Failure(code::bad_image, {}, "colours cannot be converted with the picture's ICC profile");
}

void ProfileTransform::apply(std::span<glm::vec4> pixels) const {
    cmsDoTransform(transform_.get(), pixels.data(), pixels.data(), static_cast<cmsUInt32Number>(pixels.size()));
}

}  // namespace weft
