#version 330 core
// The glow alone, for the blender to add. It adds no alpha, so the photo keeps its own.
in vec2 v_texcoord;
out vec4 result;

uniform sampler2D glow;
uniform float intensity;

void main() {
    result = vec4(intensity * texture(glow, v_texcoord).rgb, 0.0);
}
