#version 330 core
// Phong lighting from one white lamp. A param of the same name overrides each initialiser.
#include "std/lighting.glsl"
in vec3 v_position;
in vec3 v_normal;
out vec4 result;

uniform vec3 lamp;
uniform vec3 u_camera;
uniform float ambient = 0.15;
uniform float specular = 0.5;
uniform float shininess = 32.0;

const vec3 GREY = vec3(0.8, 0.82, 0.85);

void main() {
    vec3 normal = normalize(v_normal);
    vec3 to_lamp = normalize(lamp - v_position);
    vec3 to_eye = normalize(u_camera - v_position);
    float light = ambient + lambert(normal, to_lamp) + specular * phong(normal, to_lamp, to_eye, shininess);
    result = vec4(GREY * light, 1.0);
}
