// Shrinks by any ratio without losing or favouring a pixel: each pixel of the target is the mean of the area under it.
uniform vec2 u_resolution;
uniform vec2 grid;  // The size to shrink from.

// What is averaged. The including shader defines it.
vec4 area_sample(vec2 texcoord);

// Says how much of the pixel from `i` to `i` + 1 lies between `from` and `to`.
float area_overlap(float i, float from, float to) { return clamp(min(i + 1.0, to) - max(i, from), 0.0, 1.0); }

vec4 area_mean() {
    // Which pixels are read is worked out in integers, so that it does not depend on how a driver divides.
    ivec2 size = ivec2(u_resolution), pixel = ivec2(gl_FragCoord.xy);
    ivec2 whole = ivec2(grid) / size, rest = ivec2(grid) % size;  // Where `rest` is 0, the weights are constants.
    ivec2 carried = pixel * rest / size;
    ivec2 first = pixel * whole + carried;
    ivec2 count = whole + 2 * min(rest, 1);
    vec2 span = vec2(whole) + vec2(rest) / u_resolution;
    vec2 from = vec2(pixel * rest - carried * size) / u_resolution, to = from + span;

    vec4 sum = vec4(0.0);
    for (int y = 0; y < count.y; ++y) {
        vec4 row = vec4(0.0);
        for (int x = 0; x < count.x; ++x) {
            row += area_overlap(x, from.x, to.x) * area_sample((vec2(first + ivec2(x, y)) + 0.5) / grid);
        }
        sum += area_overlap(y, from.y, to.y) * row;
    }
    return sum / (span.x * span.y);
}
