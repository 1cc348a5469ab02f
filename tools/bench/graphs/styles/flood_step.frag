#version 330 core
in vec2 v_texcoord;
out vec4 color;

uniform sampler2D seeds;
uniform int jump;

void main() {
    float nearest = 1e20;
    color = vec4(-1e4);
    for (int i = 0; i < 9; ++i) {
        ivec2 at = clamp(ivec2(gl_FragCoord.xy) + jump * ivec2(i % 3 - 1, i / 3 - 1), ivec2(0), textureSize(seeds, 0) - 1);
        vec2 seed = texelFetch(seeds, at, 0).xy;
        vec2 away = seed - gl_FragCoord.xy;
        if (dot(away, away) < nearest) {
            nearest = dot(away, away);
            color.xy = seed;
        }
    }
}
