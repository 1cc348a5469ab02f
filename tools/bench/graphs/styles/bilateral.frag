#version 300 es
precision highp float;
in vec2 v_texcoord;
out vec4 color;
uniform sampler2D source;
uniform vec2 u_resolution;
uniform float radius;

void main() {
    vec3 centre = texture(source, v_texcoord).rgb;
    vec4 sum = vec4(0.0);
    for (float y = -radius; y <= radius; y += 1.0) {
        for (float x = -radius; x <= radius; x += 1.0) {
            vec3 c = texture(source, v_texcoord + vec2(x, y) / u_resolution).rgb;
            sum += vec4(c, 1.0) * exp(-(x * x + y * y) / (2.0 * radius * radius) - 40.0 * dot(c - centre, c - centre));
        }
    }
    color = sum / sum.a;
}
