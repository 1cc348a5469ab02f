// Sampling of GGX's facets, for the effects that prepare an environment. The surface's normal is +z.

// Returns the normal of facet `i` of `count`, which together are spread as a surface of this roughness has them.
// Turning by the golden angle keeps any number of them evenly apart.
vec3 facet_normal(int i, int count, float roughness) {
    float share = (float(i) + 0.5) / float(count), turn = 2.39996323 * float(i);
    float tangent = roughness * roughness * sqrt(share / (1.0 - share));
    return normalize(vec3(tangent * cos(turn), tangent * sin(turn), 1.0));
}
