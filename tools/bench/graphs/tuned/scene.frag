#version 330 core
in vec2 v_texcoord;
out vec4 color;
uniform sampler2D source;
#include "store.glsl"

void main() {
    vec4 c = texture(source, v_texcoord);
    c.rgb = mix(c.rgb, vec3(0.1, 0.9, 0.2), 0.1);
    c = vec4(1.6 * c.rgb / (1.0 + c.rgb), 1);
    c = store(c);
    c.rgb = mix(vec3(dot(c.rgb, vec3(0.2126, 0.7152, 0.0722))), c.rgb, 1.3);
    c = store(c);
    c.rgb = vec3(1, 1, 1.05) * pow(max(c.rgb + vec3(0.02, 0.02, 0.04) * (1.0 - c.rgb), 0.0), 1.0 / vec3(1.1, 1, 0.95));
    c = store(c);
    float f = cos(clamp(distance(v_texcoord, vec2(0.5)) * 2.0 - 0.5, 0.0, 1.5));
    c.rgb *= f * f;
    color = c;
}
