uniform sampler2D plain;
varying float light;

void main() {
    gl_FragColor = vec4(texture2D(plain, gl_TexCoord[0].st).rgb * light, 1.0);
}
