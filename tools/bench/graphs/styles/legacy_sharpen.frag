uniform sampler2D sharp, soft;

void main() { gl_FragColor = 1.8 * texture2D(sharp, gl_TexCoord[0].st) - 0.8 * texture2D(soft, gl_TexCoord[0].st); }
