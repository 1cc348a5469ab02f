// std/bloom's source. Even at a texel's centre, the bilinear filter mixes in 0 times its neighbours, which spreads a
// NaN; so the source is filtered only if it must be scaled.
uniform sampler2D source;
uniform sampler2D unfiltered;

vec4 source_at(vec2 texcoord, vec2 base_size) {
    if (textureSize(source, 0) == ivec2(base_size)) return textureLod(unfiltered, texcoord, 0.0);
    return textureLod(source, texcoord, 0.0);
}
