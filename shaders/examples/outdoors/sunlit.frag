#version 330 core
// A mesh file's material under sun and sky. Weft sets the u_ uniforms for each part of the mesh.
#include "std/lighting.glsl"
#include "std/noise.glsl"
#include "../shadow.glsl"
#include "air.glsl"
in vec3 v_position;
in vec3 v_normal;
in vec2 v_texcoord;
out vec4 result;

uniform vec4 u_baseColor;
uniform float u_metallic, u_roughness;
uniform vec3 u_emissive;
uniform sampler2D u_emissiveMap;
uniform vec3 u_camera;
uniform vec3 daylight;

void main() {
    vec3 n = normalize(v_normal), v = normalize(u_camera - v_position), base = u_baseColor.rgb;
    if (u_roughness > 0.8) base *= 1.0 + 0.4 * fbm(v_position.xz * vec2(0.3, 0.6) + v_position.y * 2.0, 2);  // Weathering.

    vec3 light = vec3(2.3, 1.85, 1.35) * sunshine(v_position, n) * ggx(n, normalize(daylight), v, base, u_metallic, u_roughness);
    light += base * mix(vec3(0.2, 0.13, 0.09), vec3(0.2, 0.27, 0.43), 0.5 + 0.5 * n.y);
    light += sky(reflect(-v, n)) * fresnel(dot(n, v), mix(vec3(0.04), base, u_metallic)) * pow(1.0 - u_roughness, 2.0);
    light = mix(sky(vec3(0.0, 0.015, 1.0)), light, exp(-pow(length(v_position) / 115.0, 1.7)));

    // The feed is already in the screen's colours, so what glows is added last.
    result = vec4(display(light) + u_emissive * texture(u_emissiveMap, v_texcoord).rgb, 1.0);
}
