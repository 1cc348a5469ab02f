#version 330 core
in vec2 v_texcoord;
out vec4 color;

uniform sampler2D seeds;

void main() {
    float away = distance(texelFetch(seeds, ivec2(gl_FragCoord.xy), 0).xy, gl_FragCoord.xy);
    color = vec4(1.0, 0.8, 0.1, smoothstep(3.0, 1.0, abs(away - 9.0)));
}
