// The colour of the distance, which the sky and the far deck share.
uniform vec2 u_resolution;

vec3 haze() {
    vec2 p = gl_FragCoord.xy / u_resolution - vec2(0.5, 0.68);
    return mix(vec3(0.03, 0.045, 0.08), vec3(0.11, 0.17, 0.27), exp(-2.5 * p.x * p.x - 9.0 * p.y * p.y));
}
