#version 430 core
// A bar for each bin, and a line at the eye's level.
#include "stops.glsl"
in vec2 v_texcoord;
out vec4 result;

uniform vec2 u_resolution;
readonly buffer Histogram { uint bins[]; };
readonly buffer Eye { float level; bool is_open; };

void main() {
    uint tallest = 1u;
    for (int bin = 0; bin < BINS; ++bin) tallest = max(tallest, bins[bin]);
    float height = 0.9 * sqrt(float(bins[int(v_texcoord.x * BINS)]) / float(tallest));

    result = v_texcoord.y < height ? vec4(0.8, 0.85, 0.9, 0.8) : vec4(0.0, 0.0, 0.0, 0.65);
    if (abs(v_texcoord.x - place_of(level)) * u_resolution.x < 1.0) result = vec4(1.0, 0.4, 0.05, 1.0);
}
