#version 330 core
// This resamples along one axis with a Lanczos filter of three lobes. A first run, across, leaves sums that are weighted
// by alpha, and a second run, down, finishes them.
#include "std/cut_out.glsl"
#include "std/encoding.glsl"
#include "std/lanczos.glsl"
out vec4 color;

uniform sampler2D source;
uniform vec2 u_resolution;
uniform bool in_light;

vec4 tap(int i, bool decodes) {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    texel[AXIS] = i;
    vec4 value = texelFetch(source, texel, 0);
#if AXIS == 0
    if (decodes) value.rgb = to_light(value.rgb);
    value = weighted(value);
#endif
    return value;
}

vec4 resampled(bool decodes) {
    int from = textureSize(source, 0)[AXIS];
    if (from == int(u_resolution[AXIS])) return tap(int(gl_FragCoord[AXIS]), decodes);
    // To shrink, the filter is widened, so that it leaves out the detail that would alias. Taps past an edge are left
    // out, and the rest are scaled to make up for them.
    float ratio = float(from) / u_resolution[AXIS];
    float width = max(ratio, 1.0), pitch = 1.0 / width, centre = gl_FragCoord[AXIS] * ratio - 0.5, total = 0.0;
    int last = min(int(centre + 3.0 * width), from - 1);
    vec4 sum = vec4(0.0);
    for (int i = max(int(ceil(centre - 3.0 * width)), 0); i <= last; ++i) {
        float weight = lanczos3((float(i) - centre) * pitch);
        sum += weight * tap(i, decodes);
        total += weight;
    }
    return sum / total;
}

void main() {
#if AXIS == 0
    // llvmpipe runs both sides of a branch, so this one must be outside the loop.
    color = in_light ? resampled(true) : resampled(false);
#else
    // The filter rings at a hard edge, and less than no light or more than full cover means nothing.
    color = max(unweighted(resampled(false)), 0.0);
    color.a = min(color.a, 1.0);
    if (in_light) color.rgb = from_light(color.rgb);
#endif
}
