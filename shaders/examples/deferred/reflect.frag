#version 330 core
// The lighting mirrored only the sky. Where a ray met something nearer, this puts that in the sky's place.
#include "dusk.glsl"
#include "screen.glsl"
in vec2 v_texcoord;
out vec4 result;

uniform sampler2D albedo, normal, light, reflected;
uniform mat4 u_viewMatrix;

void main() {
    result = texture(light, v_texcoord);
    if (is_sky(v_texcoord)) return;

    vec4 base = texture(albedo, v_texcoord), shape = texture(normal, v_texcoord), met = texture(reflected, v_texcoord);
    vec3 n = normalize(shape.xyz), ray = reflect(normalize(surface_at(v_texcoord)), n);
    vec3 change = met.rgb - met.a * dusk(ray * mat3(u_viewMatrix));
    result.rgb = max(result.rgb + change * mirrored(dot(n, ray), base, shape.a), 0.0);
}
