#version 330 core
#include "std/material.glsl"
out vec4 color;

uniform vec3 u_camera;
uniform samplerCube irradiance, reflections;
uniform sampler2D brdf;
uniform float levels;  // The last of the reflections' levels has a roughness of 1.

void main() {
    Surface surface = read_surface();
    vec3 n = surface.normal, v = normalize(u_camera - v_position);
    vec3 diffuse = texture(irradiance, n).rgb;
    vec3 specular = textureLod(reflections, reflect(-v, n), surface.roughness * (levels - 1.0)).rgb;
    vec3 light = environment_light(surface, diffuse, specular, texture(brdf, vec2(abs(dot(n, v)), surface.roughness)).rg);
    color = vec4(surface.unlit ? surface.color : light + surface.emissive, surface.alpha);
}
