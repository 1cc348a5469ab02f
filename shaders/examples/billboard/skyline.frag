// A painted backdrop: sky, and three rows of towers.
#include "std/noise.glsl"
uniform bool night;
uniform vec2 u_resolution;

void main() {
    vec2 p = gl_FragCoord.xy / u_resolution.y;
    vec3 horizon = night ? vec3(0.24, 0.12, 0.3) : vec3(0.85, 0.91, 0.96);
    vec3 color = mix(horizon, night ? vec3(0.01, 0.02, 0.08) : vec3(0.2, 0.48, 0.88), sqrt(p.y));
    color = mix(color, night ? 0.5 * horizon : vec3(1.0), 0.8 * smoothstep(0.0, 0.35, fbm(p * vec2(2.0, 6.0), 4)));

    for (float row = 1.0; row <= 3.0; row += 1.0) {
        vec2 q = floor(400.0 * p + vec2(57.0 * row, 0.0));  // In small whole steps, so that windows line up.
        float lot = floor(q.x / (15.0 + 10.0 * row));
        if (q.y > (170.0 - 36.0 * row) * (0.35 + 0.65 * hash(vec2(lot, row)))) continue;
        color = mix(horizon, night ? vec3(0.02, 0.02, 0.07) : vec3(0.3, 0.42, 0.58), 0.2 + 0.22 * row);
        bool window = mod(q.x, 5.0) > 2.0 && mod(q.y, 6.0) > 3.0 && hash(floor(q / vec2(5.0, 6.0))) < 0.4;
        if (window) color += row * (night ? vec3(0.2, 0.15, 0.06) : vec3(0.03));
    }
    gl_FragColor = vec4(color, 1.0);
}
