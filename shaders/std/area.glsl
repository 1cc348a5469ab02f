// Shrinks by any ratio without losing or favouring a pixel: each pixel of the target is the mean of those under it.
uniform vec2 u_resolution;
uniform vec2 grid;  // The size to shrink from.

// The including shader defines what is averaged.
vec4 area_sample(vec2 texcoord);

// How much of pixel `i` lies between `from` and `to`.
float area_overlap(float i, float from, float to) { return clamp(min(i + 1.0, to) - max(i, from), 0.0, 1.0); }

// The place and weight of a tap that stands for `stride` pixels, 1 or 2, starting at `i`.
vec2 area_tap(int i, int stride, float from, float to) {
    float first = area_overlap(i, from, to);
    if (stride == 1) return vec2(i + 0.5, first);
    float second = area_overlap(i + 1, from, to);
    return vec2(i + 0.5 + second / max(first + second, 1e-6), first + second);
}

// With a stride of 2, the bilinear filter reads four pixels in each tap.
vec4 area_mean(int stride) {
    vec2 span = grid / u_resolution;
    vec2 start = floor(gl_FragCoord.xy) * span;
    vec2 ragged = ceil(fract(span));  // 0 where the span is whole, and then the weights are constants.
    vec2 from = ragged * fract(start), to = from + span;
    ivec2 count = ivec2(ceil(span) + ragged);

    vec4 sum = vec4(0.0);
    for (int j = 0; j < count.y; j += stride) {
        vec2 y = area_tap(j, stride, from.y, to.y);
        for (int i = 0; i < count.x; i += stride) {
            vec2 x = area_tap(i, stride, from.x, to.x);
            sum += x[1] * y[1] * area_sample((start - from + vec2(x[0], y[0])) / grid);
        }
    }
    return sum / (span.x * span.y);
}
