#version 330 core
in vec2 v_texcoord;
out vec4 color;

uniform sampler2D source;
uniform float amount = 0.1;

vec3 fetch(sampler2D image) { return texture(image, v_texcoord).rgb; }
void steepen(inout vec3 c) { c = mix(c, smoothstep(0.0, 1.0, c), amount); }

void main() {
    vec3 c = fetch(source);
    steepen(c);
    color = vec4(c, 1.0);
}
