#include "../sunset.glsl"

// Returns the light that is left of a surface's, and added by the air, on its way to the eye.
vec3 hazed(vec3 light, vec3 from_eye) {
    return mix(sky(normalize(from_eye * vec3(1.0, 0.0, 1.0) + vec3(0.0, 1e-3, 0.0))), light, exp(-pow(length(from_eye) / 110.0, 1.6)));
}
