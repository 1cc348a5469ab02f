#version 430 core
// Moves the eye's level towards the scene's average, leaving out the deepest shadows and the brightest lights.
#include "stops.glsl"
layout(local_size_x = 1) in;

readonly buffer Histogram { uint bins[]; };
buffer Eye { float level; bool is_open; };

uniform float share;  // Of the way to go in this frame.

const float FROM = 0.4, TO = 0.97;  // Of the pixels, from the darkest.

void main() {
    float pixels = 0.0;
    for (int bin = 0; bin < BINS; ++bin) pixels += float(bins[bin]);

    float below = 0.0, sum = 0.0;
    for (int bin = 0; bin < BINS; ++bin) {
        float above = below + float(bins[bin]) / pixels;
        sum += stops_of(bin) * (clamp(above, FROM, TO) - clamp(below, FROM, TO));
        below = above;
    }
    level = mix(level, sum / (TO - FROM), is_open ? share : 1.0);
    is_open = true;
}
