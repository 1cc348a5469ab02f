#version 330 core
// Turns an image of signed integers into one that can be saved or shown.
in vec2 v_texcoord;
out vec4 color;

uniform isampler2D source;
uniform float scale = 1.0;
uniform bool grey = false;

void main() {
    vec4 value = scale * vec4(texture(source, v_texcoord));
    color = grey ? vec4(value.rrr, 1.0) : value;
}
