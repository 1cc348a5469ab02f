#version 330 core
// Phong lighting of a model's materials, from one white lamp. A param of the same name overrides each initialiser.
#include "std/color.glsl"
#include "std/lighting.glsl"
#include "../shadow.glsl"
in vec3 v_position;
in vec3 v_normal;
out vec4 result;

uniform vec3 lamp;
uniform vec3 u_camera;
uniform vec4 u_baseColor;
uniform vec3 u_emissive;
uniform float ambient = 0.15;
uniform float specular = 0.5;
uniform float shininess = 32.0;

void main() {
    vec3 normal = normalize(v_normal);
    vec3 to_lamp = normalize(lamp - v_position);
    vec3 to_eye = normalize(u_camera - v_position);
    vec3 sky = ambient * vec3(0.7, 0.95, 1.4) * (1.0 + 0.7 * normal.y);  // The ambient light is blue, and from above.
    float lit = sunshine(v_position, normal);
    vec3 light = u_baseColor.rgb * (sky + lit * lambert(normal, to_lamp))
               + lit * specular * phong(normal, to_lamp, to_eye, shininess) + u_emissive;
    result = vec4(linear_to_srgb(light), 1.0);
}
