// What std/cutoff keeps and std/bloom spreads.
#include "std/color.glsl"

// Fades in as luma goes from 0.1 below the threshold to 0.1 above it. A NaN or an infinity gives black.
vec3 bright_part(vec3 rgb, float threshold) {
    float brightness = luma(rgb);
    bool finite = abs(brightness) < 1e30;  // Leaves room to sum many.
    return finite ? rgb * smoothstep(-0.1, 0.1, brightness - threshold) : vec3(0.0);
}
