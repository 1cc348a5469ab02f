#version 330 core
// A pool of light behind the model, as on a studio's paper.
in vec2 v_texcoord;
out vec4 color;

void main() {
    float glow = exp(-5.0 * dot(v_texcoord - 0.5, v_texcoord - 0.5));
    color = vec4(mix(vec3(0.008, 0.01, 0.016), vec3(0.06, 0.075, 0.105), glow), 1.0);
}
