// Colour look-up tables, from .cube files. The numbers come from "uniforms": "table.size", "table.min" and so on.

// A colour as a position among `size` entries that span `low` to `high`.
vec3 lut_position(vec3 color, float size, vec3 low, vec3 high) {
    return clamp((color - low) / (high - low), 0.0, 1.0) * (size - 1.0);
}

// A colour through a 3D table, with trilinear interpolation.
vec3 lut_cube(sampler3D table, vec3 color, float size, vec3 low, vec3 high) {
    vec3 texel = lut_position(color, size, low, high) + 0.5;
    return textureLod(table, texel / vec3(textureSize(table, 0)), 0.0).rgb;
}

// The entries of a 1D table lie row by row, in the layers after those of any 3D table.
vec3 lut_entry(sampler3D table, float cube_size, float index) {
    float side = float(textureSize(table, 0).x);
    float row = floor((index + 0.5) / side);
    float layer = floor((row + 0.5) / side);
    return texelFetch(table, ivec3(index - row * side, row - layer * side, cube_size + layer), 0).rgb;
}

// A colour through a 1D table, which has a curve for each channel.
vec3 lut_curves(sampler3D table, float cube_size, vec3 color, float size, vec3 low, vec3 high) {
    vec3 position = lut_position(color, size, low, high);
    vec3 first = min(floor(position), size - 2.0);
    vec3 below, above;
    for (int i = 0; i < 3; ++i) {
        below[i] = lut_entry(table, cube_size, first[i])[i];
        above[i] = lut_entry(table, cube_size, first[i] + 1.0)[i];
    }
    return mix(below, above, position - first);
}
