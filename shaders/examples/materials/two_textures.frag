#version 330 core
// Two textures, mixed by a wave that travels across the mesh.
#include "surface.glsl"

uniform sampler2D tiles;
uniform sampler2D weave;
uniform float u_time;

void main() {
    float share = smoothstep(-0.5, 0.5, sin(2.0 * v_position.x + u_time));
    result = shaded(mix(texture(tiles, v_texcoord).rgb, texture(weave, v_texcoord).rgb, share));
}
