// The desert's air, and the step from linear light to the screen.
#include "std/color.glsl"

vec3 sky(vec3 direction) {
    vec3 low = mix(vec3(0.95, 0.62, 0.4), vec3(0.3, 0.42, 0.6), smoothstep(-0.02, 0.1, direction.y));
    return mix(low, vec3(0.1, 0.22, 0.55), smoothstep(0.03, 0.5, direction.y));
}

vec3 display(vec3 light) {
    return linear_to_srgb(tonemap_aces(0.7 * light));
}
