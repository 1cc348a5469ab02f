#version 330 core
// Polished silver. A cube map is looked up by the reflected ray in world space, so the reflections stay put as the
// camera moves.
#include "surface.glsl"

uniform samplerCube sky;

void main() {
    vec3 ray = reflect(normalize(v_position - u_camera), normalize(v_normal));
    result = vec4(texture(sky, ray).rgb * fresnel(facing(), vec3(1.05, 1.0, 0.95)), 1.0);
}
