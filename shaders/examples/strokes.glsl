// Lines that stay smooth at any size and slant.

const float TURN = 6.2831853;

// How much of this pixel is covered by lines, `width` pixels wide, at each whole value of `x`.
// They fade out where they crowd together.
float ruled(float x, float width) {
    float pixel = max(length(vec2(dFdx(x), dFdy(x))), 1e-6);
    float cover = clamp(0.5 * width + 0.5 - abs(x - round(x)) / pixel, 0.0, 1.0);
    return cover * (1.0 - smoothstep(0.1, 0.4, pixel));
}

// How far `p` is, in radians, behind an arm that turns anticlockwise and now stands at `angle`.
float behind(vec2 p, float angle) {
    return mod(angle - atan(p.y, p.x), TURN);
}
