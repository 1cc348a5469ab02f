#version 330 core
// The photo plus its glow, from two samplers.
in vec2 v_texcoord;
out vec4 result;

uniform sampler2D photo;
uniform sampler2D glow;
uniform float intensity;

void main() {
    result = texture(photo, v_texcoord);
    result.rgb += intensity * texture(glow, v_texcoord).rgb;
}
