// What a scene's shaders need in order to feed std/taa.

// Mirrors an index's digits about the point, which gives Halton's sequence: in base 2 it is 1/2, 1/4, 3/4 and so on.
float radical_inverse(int index, int base) {
    float sum = 0.0, place = 1.0;
    for (int digit = 0; digit < 31 && index > 0; ++digit, index /= base) {
        place /= float(base);
        sum += place * float(index % base);
    }
    return sum;
}

// A frame's offset, in pixels from -0.5 to 0.5. Sixteen frames cover a pixel evenly, and then it repeats.
vec2 jitter(int frame) {
    int index = (frame & 15) + 1;
    return vec2(radical_inverse(index, 2), radical_inverse(index, 3)) - 0.5;
}

// Shifts a position in clip space by that offset.
vec4 jittered(vec4 position, int frame, vec2 resolution) {
    return position + vec4(2.0 * position.w * jitter(frame) / resolution, 0.0, 0.0);
}

// The motion, in texture coordinates, between two positions in clip space. Neither should be jittered.
vec2 motion_between(vec4 previous, vec4 position) { return 0.5 * (position.xy / position.w - previous.xy / previous.w); }
