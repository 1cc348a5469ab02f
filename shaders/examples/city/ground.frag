#version 330 core
// This is the ground, as an endless plane under the towers.
#include "../ray.glsl"
#include "haze.glsl"
in vec2 v_texcoord;
out vec4 color;

uniform vec3 u_camera;

void main() {
    vec3 ray = ray_through(v_texcoord);
    color = vec4(hazed(vec3(0.03, 0.02, 0.022), ray * u_camera.y / max(-ray.y, 1e-4)), ray.y < 0.0);
}
