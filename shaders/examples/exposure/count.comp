#version 430 core
// Each work group counts its own pixels, and then adds its counts to the whole, so few threads wait for each other.
#include "std/color.glsl"
#include "stops.glsl"
layout(local_size_x = 16, local_size_y = 16) in;

layout(rgba16f) readonly uniform image2D scene;
buffer Histogram { uint bins[]; };

shared uint own[BINS];

void main() {
    uint thread = gl_LocalInvocationIndex;
    if (thread < BINS) own[thread] = 0u;
    barrier();

    // Threads come in whole work groups, so some lie outside the image.
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (all(lessThan(pixel, imageSize(scene)))) {
        float stops = log2(max(luminance(imageLoad(scene, pixel).rgb), 1e-6));
        atomicAdd(own[clamp(int(place_of(stops) * BINS), 0, BINS - 1)], 1u);
    }
    barrier();

    if (thread < BINS) atomicAdd(bins[thread], own[thread]);
}
