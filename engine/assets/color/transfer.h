#pragma once

#include <glm/vec3.hpp>

#include "weft/color.h"

/// These are the formulas between samples and light, where a light of 1 is diffuse white.
namespace weft {

/// These two apply a space's curve to one channel. For HLG, they stop at scene light, from 0 to 1. They leave
/// `Transfer::profile` alone, as it need not treat channels apart.
float decode_sample(const ColorSpace& space, float sample);
float encode_sample(const ColorSpace& space, float light);

/// These two go between HLG's scene light and the light that a display gives for it.
glm::vec3 hlg_scene_to_display(const glm::vec3& scene);
glm::vec3 hlg_display_to_scene(const glm::vec3& display);

/// Brings HDR light into the range 0 to 1. Shadows, mid-tones and hues stay, and `peak_luminance` becomes white.
glm::vec3 tone_map(const glm::vec3& light, float peak_luminance);

}  // namespace weft
