#include "assets/color/transfer.h"

#include <algorithm>
#include <cmath>

namespace weft {
namespace {

/// These luminances are in cd/m². The constants below are those of BT.2100, and the white is that of BT.2408.
constexpr float reference_white = 203;
constexpr float pq_peak = 10000;
constexpr float hlg_peak = 1000;

constexpr float pq_m1 = 2610.0F / 16384;
constexpr float pq_m2 = 2523.0F / 32;
constexpr float pq_c1 = 3424.0F / 4096;
constexpr float pq_c2 = 2413.0F / 128;
constexpr float pq_c3 = 2392.0F / 128;

constexpr float hlg_a = 0.17883277F;
constexpr float hlg_b = 0.28466892F;
constexpr float hlg_c = 0.55991073F;
constexpr float hlg_system_gamma = 1.2F;

/// NaN becomes 0.
float saturate(float value) { return value > 0 ? std::min(value, 1.0F) : 0; }

float signed_power(float value, float exponent) { return std::copysign(std::pow(std::abs(value), exponent), value); }

float bt2020_luminance(const glm::vec3& light) {
    return std::max(0.2627F * light.x + 0.678F * light.y + 0.0593F * light.z, 1e-12F);
}

}  // namespace

float decode_sample(const ColorSpace& space, float sample) {
    switch (space.transfer) {
        case Transfer::srgb:
        case Transfer::none: return sample <= 0.04045F ? sample / 12.92F : std::pow((sample + 0.055F) / 1.055F, 2.4F);
        case Transfer::gamma: return signed_power(sample, space.gamma);
        case Transfer::pq: {
            const float root = std::pow(saturate(sample), 1 / pq_m2);
            const float share = std::pow(std::max(root - pq_c1, 0.0F) / (pq_c2 - pq_c3 * root), 1 / pq_m1);
            return share * pq_peak / reference_white;
        }
        case Transfer::hlg:
            sample = saturate(sample);
            return sample <= 0.5F ? sample * sample / 3 : (std::exp((sample - hlg_c) / hlg_a) + hlg_b) / 12;
        case Transfer::profile: break;
    }
    return sample;
}

float encode_sample(const ColorSpace& space, float light) {
    switch (space.transfer) {
        case Transfer::srgb:
        case Transfer::none: return light <= 0.0031308F ? 12.92F * light : 1.055F * std::pow(light, 1 / 2.4F) - 0.055F;
        case Transfer::gamma: return signed_power(light, 1 / space.gamma);
        case Transfer::pq: {
            const float power = std::pow(saturate(light * reference_white / pq_peak), pq_m1);
            return std::pow((pq_c1 + pq_c2 * power) / (1 + pq_c3 * power), pq_m2);
        }
        case Transfer::hlg:
            light = saturate(light);
            return light <= 1.0F / 12 ? std::sqrt(3 * light) : hlg_a * std::log(12 * light - hlg_b) + hlg_c;
        case Transfer::profile: break;
    }
    return light;
}

glm::vec3 hlg_scene_to_display(const glm::vec3& scene) {
    return scene * (std::pow(bt2020_luminance(scene), hlg_system_gamma - 1) * hlg_peak / reference_white);
}

glm::vec3 hlg_display_to_scene(const glm::vec3& display) {
    const glm::vec3 share = display * (reference_white / hlg_peak);
    return share * std::pow(bt2020_luminance(share), 1 / hlg_system_gamma - 1);
}

// Light above the knee follows Reinhard's extended curve, which starts with a slope of 1 and reaches 1 at the peak.
// All three channels are scaled as the brightest is, so that a bright orange does not drift to yellow.
glm::vec3 tone_map(const glm::vec3& light, float peak_luminance) {
    constexpr float knee = 0.5F;
    const float brightest = std::max({light.x, light.y, light.z});
    if (brightest <= knee) return light;
    const float peak = (std::max(peak_luminance / reference_white, 1.0F) - knee) / (1 - knee);
    const float excess = std::min((brightest - knee) / (1 - knee), peak);
    const float compressed = excess * (1 + excess / (peak * peak)) / (1 + excess);
    return light * ((knee + (1 - knee) * compressed) / brightest);
}

}  // namespace weft
