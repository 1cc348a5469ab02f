#version 330 core
in vec2 v_texcoord;
out vec4 color;
uniform sampler2D source;

void main() {
    vec4 c = texture(source, v_texcoord);
    c = vec4(c.rgb * smoothstep(0.6, 0.8, dot(c.rgb, vec3(0.299, 0.587, 0.114))), 1);
    color = c;
}
