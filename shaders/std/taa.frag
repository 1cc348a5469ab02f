#version 330 core
#include "std/cut_out.glsl"
in vec2 v_texcoord;
out vec4 color;

uniform sampler2D source, motion, history;
uniform float amount;
uniform vec2 u_resolution;

vec4 catmull_rom_weights(float t) {
    return 0.5 * vec4(t * (t * (2.0 - t) - 1.0), t * t * (3.0 * t - 5.0) + 2.0, t * (t * (4.0 - 3.0 * t) + 1.0), t * t * (t - 1.0));
}

// A bilinear read would blur what moves a little more in every frame. Whole positions are texels' centres.
vec4 history_at(vec2 position) {
    vec4 across = catmull_rom_weights(fract(position.x)), up = catmull_rom_weights(fract(position.y));
    vec4 sum = vec4(0.0);
    for (int y = 0; y < 4; ++y) {
        for (int x = 0; x < 4; ++x)
            sum += across[x] * up[y] * texture(history, (floor(position) + vec2(x, y) - 0.5) / u_resolution);
    }
    return sum;
}

void main() {
    // History outside the range of the colours around a pixel is of something that has gone. The longest motion
    // there is taken, so that the soft edge of a moving thing travels with it.
    vec4 now = read_color(source, v_texcoord), least = now, most = now;
    vec2 moved = vec2(0.0);
    for (int y = -1; y <= 1; ++y) {
        for (int x = -1; x <= 1; ++x) {
            vec2 texcoord = v_texcoord + vec2(x, y) / u_resolution;
            vec4 around = read_color(source, texcoord);
            least = min(least, around);
            most = max(most, around);
            vec2 pixels = texture(motion, texcoord).xy * u_resolution;
            if (dot(pixels, pixels) > dot(moved, moved)) moved = pixels;
        }
    }
    vec2 was = gl_FragCoord.xy - moved;
    vec4 before = history_at(was - 0.5);

    // Start afresh where there is no history, and after a NaN or an infinity, which would never fade.
    float sum = dot(before, vec4(1.0));
    bool is_new = before.a < -0.5 || was != clamp(was, vec2(0.0), u_resolution) || isnan(sum) || isinf(sum);
    color = is_new ? now : unweighted(mix(weighted(now), weighted(clamp(before, least, most)), amount));
}
