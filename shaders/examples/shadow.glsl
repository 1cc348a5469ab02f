// Reads a shadow map.
uniform sampler2DShadow shadow;
uniform mat4 to_shadow;  // From world space to the sun's clip space.

// How much of the sun a point sees. Each read compares four texels, and four reads soften the edge.
float sunshine(vec3 position, vec3 normal) {
    vec4 clip = to_shadow * vec4(position + 0.03 * normal, 1.0);
    vec3 p = 0.5 + 0.5 * clip.xyz / clip.w;
    if (p != clamp(p, 0.0, 1.0)) return 1.0;
    vec3 d = vec3(0.8, -0.8, 0.0) / float(textureSize(shadow, 0).x);
    return 0.25 * (texture(shadow, p + d.xxz) + texture(shadow, p + d.xyz) + texture(shadow, p + d.yxz) + texture(shadow, p + d.yyz));
}
