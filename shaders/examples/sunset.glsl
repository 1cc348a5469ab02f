// An evening sky, in linear light.
uniform vec3 daylight;  // This points towards the sun.

const vec3 SUNLIGHT = vec3(1.0, 0.58, 0.3);

vec3 sky(vec3 direction) {
    float towards = max(dot(direction, normalize(daylight)), 0.0);
    vec3 horizon = mix(vec3(0.3, 0.2, 0.28), vec3(0.95, 0.45, 0.2), towards * towards);
    vec3 light = mix(vec3(0.025, 0.06, 0.17), horizon, exp(-6.0 * max(direction.y, 0.0)));
    return light + SUNLIGHT * (0.6 * pow(towards, 80.0) + 12.0 * smoothstep(0.9996, 0.9998, towards));
}
