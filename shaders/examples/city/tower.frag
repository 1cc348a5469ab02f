#version 330 core
#include "std/lighting.glsl"
#include "std/noise.glsl"
#include "haze.glsl"
in vec3 v_position;
flat in vec3 v_normal;
out vec4 color;

uniform vec3 u_camera;

void main() {
    // The low sun reaches only the upper floors.
    vec3 light = vec3(0.02, 0.028, 0.055) * (1.0 + 0.6 * v_normal.y + 0.3 * v_normal.x) * (0.3 + 0.2 * v_position.y);
    light += 0.5 * SUNLIGHT * lambert(v_normal, normalize(daylight)) * smoothstep(2.0, 5.0, v_position.y);

    // The walls are cut into cells, and a window is lit in some of them.
    vec3 cell = 5.0 * v_position * (1.0 - abs(v_normal)) + 0.5 * abs(v_normal);
    vec4 luck = hash4(vec4(floor(cell), dot(floor(v_position / 3.0), abs(v_normal))));
    bool is_lit = v_normal.y == 0.0 && luck.x < 0.22 && all(lessThan(abs(fract(cell) - 0.5), vec3(0.28)));
    if (is_lit) light += luck.y * mix(vec3(1.2, 0.6, 0.18), vec3(0.5, 0.7, 0.9), step(0.8, luck.z));
    color = vec4(hazed(light, v_position - u_camera), 1.0);
}
