#version 330 core
in vec2 v_texcoord;
out vec4 color;

uniform sampler2D source;

vec3 tap(float x, float y) { return texture(source, v_texcoord + vec2(x, y) / vec2(textureSize(source, 0))).rgb; }

void main() { color = vec4((4.0 * tap(0, 0) + tap(-1, -1) + tap(1, -1) + tap(-1, 1) + tap(1, 1)) / 8.0, 1.0); }
