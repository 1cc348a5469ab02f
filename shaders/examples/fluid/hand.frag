#version 330 core
// One texel remembers where the pointer is (xy), and how far it was dragged since the last frame (zw).
out vec4 result;

uniform sampler2D hand;
uniform vec2 pointer;
uniform bool dragging;

void main() {
    result = vec4(pointer, dragging ? pointer - texelFetch(hand, ivec2(0), 0).xy : vec2(0.0));
}
