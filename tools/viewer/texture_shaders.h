#pragma once

/// These shaders are the program of a TextureView. `channel` is a Look::Channel.
namespace weft::viewer {

/// It finds the range to stretch from a grid of texels, so that nothing has to be read back.
inline constexpr const char* texture_vertex_shader = R"(#version 330 core
uniform sampler2D source;
uniform int channel;
uniform bool stretch, depth;
flat out vec2 range;

void main() {
    gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1);
    const int grid = 48;
    vec2 found = vec2(3e38, -3e38);
    for (int i = 0; stretch && i < grid * grid; ++i) {
        vec4 texel = textureLod(source, (vec2(i % grid, i / grid) + 0.5) / grid, 0);
        vec3 value = channel == 0 ? texel.rgb : vec3(texel[channel - 1]);
        // The far plane would squeeze a whole scene into one grey.
        if (any(isnan(value)) || any(isinf(value)) || (depth && value.r == 1)) continue;
        found = vec2(min(found.x, min(value.r, min(value.g, value.b))), max(found.y, max(value.r, max(value.g, value.b))));
    }
    range = found.y > found.x ? found : vec2(0, 1);
    if (depth && found.y > found.x) range.y += 0.15 * (range.y - range.x);
}
)";

inline constexpr const char* texture_fragment_shader = R"(#version 330 core
uniform sampler2D source;
uniform int channel;
uniform vec4 placed;  // The image's bottom left corner and its size, in the target's pixels.
uniform float gain;
uniform bool encode, mark;
flat in vec2 range;
out vec4 color;

vec3 stencil_colour(float value) {
    return value == 0 ? vec3(0.08) : 0.6 + 0.4 * cos(6.2832 * (0.382 * value + vec3(0.58, 0.4, 0.15)));
}

void main() {
    vec2 size = textureSize(source, 0), footprint = size / placed.zw, at = (gl_FragCoord.xy - placed.xy) * footprint;
    // Shrunk up to four times, every texel is still looked at, so a lone NaN shows.
    int taps = int(clamp(ceil(footprint.x - 0.001), 1, 4));
    vec3 sum = vec3(0);
    bool nan = false, infinite = false;
    for (int i = 0; i < taps * taps; ++i) {
        vec2 tap = at + ((vec2(i % taps, i / taps) + 0.5) / taps - 0.5) * footprint;
        vec4 texel = texelFetch(source, ivec2(clamp(tap, vec2(0), size - 1)), 0);
        if (channel != 0) texel = vec4(texel[(channel - 1) % 4]);
        uvec4 bits = floatBitsToUint(texel) & 0x7FFFFFFFu;
        nan = nan || any(greaterThan(bits, uvec4(0x7F800000u)));
        infinite = infinite || any(equal(bits, uvec4(0x7F800000u)));
        vec3 value = (texel.rgb - range.x) / (range.y - range.x) * gain;
        value = mix(vec3(0), min(value, 1), greaterThan(value, vec3(0)));
        sum += channel == 5 ? stencil_colour(round(texel.r * 255)) : value;
    }
    vec3 shown = sum / (taps * taps);
    if (encode) shown = mix(1.055 * pow(shown, vec3(1 / 2.4)) - 0.055, 12.92 * shown, lessThan(shown, vec3(0.0031308)));
    if (mark && infinite) shown = vec3(0, 1, 1);
    if (mark && nan) shown = vec3(1, 0, 1);
    if (footprint.x < 1.0 / 12 && any(lessThan(fract(at), footprint))) shown = mix(shown, vec3(0.4), 0.25);
    color = vec4(shown, 1);
}
)";

}  // namespace weft::viewer
