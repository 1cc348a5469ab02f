#version 120
uniform sampler2D texture;
uniform vec2 u_resolution;
uniform bool horizontal;
const float weights[5] = float[](70.0, 56.0, 28.0, 8.0, 1.0);

void main() {
    vec2 uv = gl_FragCoord.xy / u_resolution;
    vec2 texel = (horizontal ? vec2(1.0, 0.0) : vec2(0.0, 1.0)) / u_resolution;
    vec3 sum = texture2D(texture, uv).rgb * weights[0];
    for (int i = 1; i < 5; i++) {
        sum += (texture2D(texture, uv + texel * float(i)).rgb + texture2D(texture, uv - texel * float(i)).rgb) * weights[i];
    }
    gl_FragColor = vec4(sum / 256.0, 1.0);
}
