#version 330 core
in vec2 v_texcoord;
out vec4 color;
uniform sampler2D source;

void main() {
    vec4 c = texture(source, v_texcoord);
    c.rgb *= vec3(1.05, 1, 0.9);
    c.rgb = mix(vec3(dot(c.rgb, vec3(0.2126, 0.7152, 0.0722))), c.rgb, 1.3);
    c.rgb = vec3(1, 1, 1.05) * pow(max(c.rgb + vec3(0.02, 0.02, 0.04) * (1.0 - c.rgb), 0.0), 1.0 / vec3(1.1, 1, 0.95));
    float f = cos(clamp(distance(v_texcoord, vec2(0.5)) * 2.0 - 0.5, 0.0, 1.5));
    c.rgb *= f * f;
    c.rgb = mix(vec3(dot(c.rgb, vec3(0.2126, 0.7152, 0.0722))), c.rgb, 0.9);
    c.rgb *= 1.1;
    color = c;
}
