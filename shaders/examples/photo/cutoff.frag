#version 330 core
// Keeps what is brighter than a threshold, at half the photo's size.
#include "std/color.glsl"
in vec2 v_texcoord;
out vec4 result;

uniform sampler2D source;
uniform float threshold, boost;
uniform vec2 u_resolution;

vec3 bright(vec2 corner) {
    vec4 texel = texture(source, v_texcoord + 0.25 * corner / u_resolution);
    // The blur would spread one bad pixel of an HDR photo far and wide.
    vec3 color = any(isnan(texel)) ? vec3(0.0) : clamp(texel.rgb * texel.a, 0.0, 1000.0);
    // Half luma and half the strongest channel, so that coloured lights glow too.
    float brightness = 0.5 * (luma(color) + max(color.r, max(color.g, color.b)));
    // A photo cuts its lights off at white, so the nearer to that a pixel is, the brighter it really was.
    return color * smoothstep(threshold, threshold + 0.15, brightness) * mix(1.0, boost, smoothstep(0.7, 1.0, brightness));
}

void main() {
    // Judge the four pixels apart: averaged first, a small light would fall below the threshold.
    result = vec4((bright(vec2(-1, -1)) + bright(vec2(1, -1)) + bright(vec2(-1, 1)) + bright(vec2(1, 1))) / 4.0, 1.0);
}
