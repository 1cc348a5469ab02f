// Reads `source` as if it had been scaled to some size. It is filtered only if its size is another, since filtering
// is slow on a CPU, and even at a texel's centre mixes in 0 times the neighbours, which spreads a NaN.
#include "std/cut_out.glsl"
uniform sampler2D source;
uniform sampler2D unfiltered;  // The same image, with the nearest filter.

vec4 source_pixel(vec2 texcoord, vec2 size) {
    if (textureSize(source, 0) == ivec2(size)) return texture(unfiltered, texcoord);
    return read_color(source, texcoord);
}
