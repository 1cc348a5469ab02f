#version 330 core
in vec2 v_texcoord;
out vec4 color;

uniform vec2 u_resolution;
uniform float u_time;

float scene(vec3 p) {
    p.xz *= mat2(cos(u_time), sin(u_time), -sin(u_time), cos(u_time));
    return min(length(vec2(length(p.xy) - 0.8, p.z)) - 0.25, p.y + 1.1);
}

void main() {
    vec3 ray = normalize(vec3((2.0 * gl_FragCoord.xy - u_resolution) / u_resolution.y, -2.0)), p = vec3(0, 0, 3);
    for (int i = 0; i < 48; ++i) {
        float away = scene(p);
        if (away < 1e-3 || p.z < -9.0) break;
        p += away * ray;
    }
    float lit = clamp(scene(p + vec3(0.05, 0.08, 0.05)) / 0.11, 0.0, 1.0);
    color = vec4(lit * vec3(1.0, 0.8, 0.6) * smoothstep(-8.0, 1.0, p.z), 1.0);
}
