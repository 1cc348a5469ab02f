#version 330 core
// Lights each pixel once, however much geometry was drawn over it.
#include "std/lighting.glsl"
#include "../shadow.glsl"
#include "dusk.glsl"
#include "screen.glsl"
in vec2 v_texcoord;
out vec4 result;

struct Lamp {
    vec3 position;
    vec3 color;
};

uniform sampler2D albedo, normal, emission, openness;
uniform Lamp lamps[3];
uniform vec3 daylight;
uniform vec3 u_camera;
uniform mat4 u_viewMatrix;

void main() {
    mat3 to_world = transpose(mat3(u_viewMatrix));
    vec3 p = u_camera + to_world * surface_at(v_texcoord), v = normalize(u_camera - p);
    if (is_sky(v_texcoord)) {
        result = vec4(dusk(-v), 1.0);
        return;
    }
    vec4 base = texture(albedo, v_texcoord), shape = texture(normal, v_texcoord);
    vec3 n = to_world * normalize(shape.xyz);
    float metallic = base.a, roughness = shape.a;

    vec3 light = texture(emission, v_texcoord).rgb;
    light += vec3(2.6, 1.6, 0.85) * sunshine(p, n) * ggx(n, normalize(daylight), v, base.rgb, metallic, roughness);
    light += base.rgb * mix(vec3(0.07, 0.05, 0.06), vec3(0.14, 0.19, 0.36), 0.5 + 0.5 * n.y) * texture(openness, v_texcoord).r;
    light += dusk(reflect(-v, n)) * mirrored(dot(n, v), base, roughness);
    for (int i = 0; i < 3; ++i) {
        vec3 l = lamps[i].position - p;
        // A lamp is a ball, not a point, so its highlight is never very tight.
        light += 0.5 * lamps[i].color / (0.3 + dot(l, l)) * ggx(n, normalize(l), v, base.rgb, metallic, max(roughness, 0.4));
    }
    result = vec4(mix(dusk(-v), min(light, 12.0), exp(-pow(length(p) / 22.0, 6.0))), 1.0);
}
