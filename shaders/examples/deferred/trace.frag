#version 330 core
// Follows each reflected ray across the screen. It gives the light that the ray meets, premultiplied by how
// far to trust it.
#include "screen.glsl"
in vec2 v_texcoord;
out vec4 result;

uniform sampler2D normal, light;

const int STRIDES = 32;
const float RANGE = 20.0;

// How far a point lies behind the surface that is seen in its direction.
float hidden(vec3 p) { return -p.z - distance_at(on_screen(p)); }

void main() {
    result = vec4(0.0);
    vec2 uv = off_corner(v_texcoord);
    if (is_sky(uv)) return;
    vec3 n = textureLod(normal, uv, 0.0).xyz, start = surface_at(uv) + 0.04 * n, ray = reflect(normalize(start), n);

    // March in growing strides, until one ends behind a surface and may have passed through it.
    float near = 0.0, far = 0.0;
    for (int i = 0; i < STRIDES; ++i) {
        near = far;
        far = RANGE * pow((float(i) + 0.5 + jitter()) / float(STRIDES), 2.0);
        vec3 p = start + far * ray;
        if (p.z > -0.3) return;
        float behind = hidden(p);
        if (behind > 0.0 && behind < 0.1 + 1.3 * (far - near)) break;
    }
    // Close in on the crossing. If a gap remains, there was none.
    for (int i = 0; i < 5; ++i) {
        float middle = 0.5 * (near + far);
        if (hidden(start + middle * ray) > 0.0) far = middle; else near = middle;
    }
    vec3 p = start + far * ray;
    uv = on_screen(p);
    if (uv != clamp(uv, 0.0, 1.0) || abs(hidden(p)) > 0.15 + 0.03 * far) return;
    result = vec4(textureLod(light, uv, 0.0).rgb, 1.0) * smoothstep(0.0, 0.08, 1.0 - uv.y);
}
