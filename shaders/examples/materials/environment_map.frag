#version 330 core
// Chrome. A sphere map is a picture of a mirror ball, looked up by the reflected ray in eye space.
#include "surface.glsl"

uniform sampler2D studio;
uniform mat4 u_viewMatrix;

void main() {
    vec3 ray = mat3(u_viewMatrix) * reflect(normalize(v_position - u_camera), normalize(v_normal));
    result = texture(studio, 0.5 + 0.5 * normalize(ray + vec3(0.0, 0.0, 1.001)).xy);
}
