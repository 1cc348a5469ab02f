#version 330 core
in vec3 v_position;
in vec3 v_normal;
out vec4 color;
out vec4 normal;
uniform sampler2DShadow shadow;
uniform mat4 light;
uniform float shine;
void main() {
    color = vec4(shine * textureProj(shadow, light * vec4(v_position, 1)));
    normal = vec4(v_normal, 1);
}
