#version 330 core
#include "std/neighbours.glsl"
out vec4 color;

// After Timothy Lottes's FXAA: find the edge through a pixel, follow it both ways to where it steps, and blend
// across it by the share of the pixel that the true line would cover.

// Ties are common, and this keeps rounding errors from deciding them.
const float margin = 1e-3;

// Light above 1 looks no brighter, so it makes no edge.
float shade(vec4 weighted_color) { return min(luma(weighted_color.rgb), 1.0); }

// CENTRES may name a second sampler of the source, for the reads at pixels' centres. Weft can then turn off its filter.
#ifdef CENTRES
uniform sampler2D CENTRES;
#else
#define CENTRES source
#endif

float shade_at(float x, float y) { return shade(weighted_in(CENTRES, vec2(x, y))); }

// Walks back and ahead from `start` until the shade is `tolerance` from `level`. Each end is a distance, and the
// difference there.
void find_ends(vec2 start, vec2 direction, float level, float tolerance, out vec2 back, out vec2 ahead) {
    back = ahead = vec2(0.0);
    // The stops are 1, 2, 3, 4.5, 6.5, 8.5, 12.5 and 20.5. With a list of them, llvmpipe would unroll the loop, and
    // take every pixel to the last.
    for (float stop = 1.0; stop < 21.0 && min(abs(back.y), abs(ahead.y)) < tolerance;) {
        if (abs(back.y) < tolerance) back = vec2(stop, shade(weighted_at(start - stop * direction)) - level);
        if (abs(ahead.y) < tolerance) ahead = vec2(stop, shade(weighted_at(start + stop * direction)) - level);
        stop += stop < 3.0 ? 1.0 : stop < 4.0 ? 1.5 : max(2.0, stop - 4.5);
    }
}

void main() {
    vec4 own = weighted_in(CENTRES, vec2(0.0));
    color = unweighted(own);
    float middle = shade(own);
    // Left, right, below and above.
    vec4 sides = vec4(shade_at(-1, 0), shade_at(1, 0), shade_at(0, -1), shade_at(0, 1));
    float lightest = max(middle, max(max(sides.x, sides.y), max(sides.z, sides.w)));
    float contrast = lightest - min(middle, min(min(sides.x, sides.y), min(sides.z, sides.w)));
    if (contrast < max(0.04, 0.125 * lightest)) return;

    // The edge runs the way that the shade bends least.
    vec4 corners = vec4(shade_at(-1, -1), shade_at(1, -1), shade_at(-1, 1), shade_at(1, 1));
    vec3 bend_x = vec3(corners.xz + corners.yw, sides.x + sides.y) - 2.0 * vec3(sides.zw, middle);
    vec3 bend_y = vec3(corners.xy + corners.zw, sides.z + sides.w) - 2.0 * vec3(sides.xy, middle);
    bool level_edge = dot(abs(bend_y) - abs(bend_x), vec3(1, 1, 2)) >= -margin;
    vec2 along = level_edge ? vec2(1, 0) : vec2(0, 1);

    // It lies on the side that differs more from this pixel.
    vec2 rises = (level_edge ? sides.zw : sides.xy) - middle;
    bool behind = abs(rises.x) >= abs(rises.y) - margin;
    vec2 across = behind ? -along.yx : along.yx;
    float rise = behind ? rises.x : rises.y;

    vec2 back, ahead;
    find_ends(0.5 * across, along, middle + 0.5 * rise, 0.25 * abs(rise), back, ahead);
    vec2 nearer = back.x < ahead.x ? back : ahead;
    float covered = nearer.y * rise > 0.0 ? 0.5 - (nearer.x - 0.5) / (back.x + ahead.x - 1.0) : 0.0;

    // A speck has no edge to follow, and is blended by how far it stands out.
    float around = dot(2.0 * sides + corners, vec4(1.0 / 12.0));
    float speck = smoothstep(0.0, 1.0, abs(around - middle) / contrast);
    color = color_at(max(covered, 0.5 * speck * speck) * across);
}
