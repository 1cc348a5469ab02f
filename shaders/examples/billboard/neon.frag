// A tube and its halo, with three lights that chase along it.
uniform vec3 neon;
uniform float u_time;

void main() {
    float along = gl_TexCoord[0].s, across = abs(gl_TexCoord[0].t);
    float phase = fract(3.0 * along - 0.5 * u_time);
    float chase = 0.25 + 1.5 * pow(phase, 3.0) * (1.0 - smoothstep(0.96, 1.0, phase));
    float tube = 1.0 - smoothstep(0.06, 0.12, across);
    float halo = 0.5 * pow(max(1.0 - across, 0.0), 3.0);
    gl_FragColor = vec4(neon * chase * (1.6 * tube + halo), 0.0);
}
