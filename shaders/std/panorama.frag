#version 330 core
// Unrolls a level of a cube map, in the layout from which a texture's "cube" reads a panorama.
in vec2 v_texcoord;
out vec4 color;

uniform samplerCube source;
uniform float level;

void main() {
    vec2 angle = (v_texcoord - 0.5) * radians(vec2(360.0, 180.0));
    color = textureLod(source, vec3(sin(angle.x) * cos(angle.y), sin(angle.y), -cos(angle.x) * cos(angle.y)), level);
}
