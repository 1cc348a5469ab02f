#version 330 core
// Follows each reflected ray through the depth buffer. One that meets nothing on the screen sees the sky.
#include "std/lighting.glsl"
#include "dusk.glsl"
#include "screen.glsl"
in vec2 v_texcoord;
out vec4 result;

uniform sampler2D albedo, normal, light;
uniform int steps;
uniform mat4 u_viewMatrix;

// How far a point lies behind the surface that is seen in its direction.
float hidden(vec3 p) { return surface_at(on_screen(p)).z - p.z; }

// The light that a ray meets, and in alpha how far to trust it.
vec4 trace(vec3 start, vec3 ray) {
    float near = 0.0;
    for (int i = 1; i <= steps; ++i) {
        float far = 18.0 * pow(float(i) / float(steps), 2.0);
        vec3 p = start + far * ray;
        if (p.z > -0.3 || on_screen(p) != clamp(on_screen(p), 0.0, 1.0)) break;

        if (hidden(p) > 0.0 && hidden(start + near * ray) <= 0.0) {
            // Close in on the crossing. If a gap remains, the ray only passed behind something.
            vec2 span = vec2(near, far);
            for (int j = 0; j < 6; ++j) {
                float middle = 0.5 * (span.x + span.y);
                span = hidden(start + middle * ray) > 0.0 ? vec2(span.x, middle) : vec2(middle, span.y);
            }
            p = start + span.y * ray;
            vec2 uv = on_screen(p);
            if (hidden(p) < 0.1 + 0.02 * span.y) return vec4(textureLod(light, uv, 0.0).rgb, smoothstep(0.0, 0.08, 1.0 - uv.y));
        }
        near = far;
    }
    return vec4(0.0);
}

void main() {
    result = vec4(0.0);
    vec4 base = texture(albedo, v_texcoord), shape = texture(normal, v_texcoord);
    float polish = 1.0 - smoothstep(0.2, 0.6, shape.a);
    if (polish == 0.0 || texture(depth, v_texcoord).r == 1.0) return;

    vec3 p = surface_at(v_texcoord), n = normalize(shape.xyz), ray = reflect(normalize(p), n);
    vec4 met = trace(p + 0.03 * n, ray);
    vec3 seen = mix(dusk(ray * mat3(u_viewMatrix)), met.rgb, met.a);
    result.rgb = seen * polish * fresnel(dot(n, ray), mix(vec3(0.12), base.rgb, base.a));
}
