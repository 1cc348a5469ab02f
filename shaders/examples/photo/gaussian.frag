#version 330 core
// A Gaussian blur along one axis. Two of them make a round blur, from 2n reads in place of n².
in vec2 v_texcoord;
out vec4 result;

uniform sampler2D source;
uniform vec2 axis;
uniform float sigma;
uniform vec2 u_resolution;

void main() {
    int reach = int(ceil(3.0 * sigma));
    vec4 sum = vec4(0.0);
    float total = 0.0;
    for (int i = -reach; i <= reach; ++i) {
        float weight = exp(-0.5 * float(i * i) / (sigma * sigma));
        sum += weight * texture(source, v_texcoord + float(i) * axis / u_resolution);
        total += weight;
    }
    result = sum / total;
}
