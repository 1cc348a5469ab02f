// The steelwork, in its MTL file's colours.
uniform bool night;
uniform vec4 u_baseColor;
uniform vec3 u_emissive;
varying vec3 normal;

void main() {
    float facing = 0.5 + 0.5 * dot(normalize(normal), vec3(-0.36, 0.48, 0.8));
    vec3 color = u_baseColor.rgb * (0.35 + 0.9 * facing * facing);
    gl_FragColor = vec4(night ? color * vec3(0.3, 0.36, 0.5) + u_emissive : color, 1.0);
}
