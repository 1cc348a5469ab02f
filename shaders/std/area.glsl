// Shrinks by any ratio without losing or favouring a pixel: each pixel of the target is the mean of the area under it.
uniform vec2 u_resolution;
uniform vec2 grid;  // The size to shrink from.

// What is averaged. The including shader defines it.
vec4 area_sample(vec2 texcoord);

// How much of the pixel from `i` to `i` + 1 lies between `from` and `to`.
float area_overlap(float i, float from, float to) { return clamp(min(i + 1.0, to) - max(i, from), 0.0, 1.0); }

vec4 area_mean() {
    vec2 span = grid / u_resolution;
    vec2 start = floor(gl_FragCoord.xy) * span;
    vec2 ragged = ceil(fract(span));  // 0 where the span is whole, which makes the weights constants.
    vec2 from = ragged * fract(start), to = from + span;
    vec2 first = (start - from + 0.5) / grid;
    ivec2 count = ivec2(ceil(span) + ragged);

    vec4 sum = vec4(0.0);
    for (int y = 0; y < count.y; ++y) {
        vec4 row = vec4(0.0);
        for (int x = 0; x < count.x; ++x) row += area_overlap(x, from.x, to.x) * area_sample(first + vec2(x, y) / grid);
        sum += area_overlap(y, from.y, to.y) * row;
    }
    return sum / (span.x * span.y);
}
