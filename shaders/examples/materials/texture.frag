#version 330 core
// One texture.
#include "surface.glsl"

uniform sampler2D tiles;

void main() {
    result = shaded(texture(tiles, v_texcoord).rgb);
}
