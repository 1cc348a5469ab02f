#version 330 core
#include "std/cut_out.glsl"
in vec2 v_texcoord;
out vec4 color;

// One axis of a Gaussian blur.
uniform sampler2D source;
uniform vec2 u_resolution;
uniform vec2 axis;
uniform float sigma;  // In pixels of the target.

vec4 tap(vec2 texcoord) { return read_weighted_pixel(source, texcoord, u_resolution); }

void main() {
    // The bell is lowered to meet 0 at `reach`, so that a tap joins in without a jump. Widening it makes up for the
    // lost tails. Past twice the image's size, the result is flat already.
    float width = 1.04 * clamp(sigma, 1e-3, 2.0 * dot(axis, u_resolution));
    float reach = 3.0 * width;
    float floor_level = exp(-4.5);

    float total = 1.0 - floor_level;
    color = total * tap(v_texcoord);
    for (int i = 1; i <= int(reach); ++i) {
        float weight = exp(-0.5 * i * i / (width * width)) - floor_level;
        vec2 offset = i * axis / u_resolution;
        color += weight * (tap(v_texcoord - offset) + tap(v_texcoord + offset));
        total += 2.0 * weight;
    }
    color = unweighted(color / total);
}
