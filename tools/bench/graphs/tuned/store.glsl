// What an rgba8 attachment would do to a colour.
vec4 store(vec4 c) { return roundEven(clamp(c, 0.0, 1.0) * 255.0) * (1.0 / 255.0); }
