#version 330 core
in vec2 v_texcoord;
out vec4 color;

uniform sampler2D state;
uniform vec2 u_resolution;
uniform float feed = 0.037, kill = 0.06;

vec2 at(vec2 offset) { return texture(state, (gl_FragCoord.xy + offset) / u_resolution).rg; }

void main() {
    vec2 c = at(vec2(0)), e = vec2(1, 0);
    vec2 spread = 0.25 * (at(e.xy) + at(-e.xy) + at(e.yx) + at(-e.yx)) - c;
    float reacted = c.x * c.y * c.y;
    c += vec2(0.8, 0.4) * spread + vec2(feed * (1.0 - c.x) - reacted, reacted - (feed + kill) * c.y);
    if (length(mod(gl_FragCoord.xy, 64.0) - 32.0) < 4.0) c.y = 0.5;
    color = vec4(c, 0.0, 1.0);
}
