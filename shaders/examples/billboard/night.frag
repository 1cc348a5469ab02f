// The poster under a point light, fading into its glowing twin.
uniform sampler2D plain;
uniform sampler2D glowing;
uniform float fade;
uniform vec3 lamp;
varying vec3 position;
varying vec3 normal;

void main() {
    vec3 to_lamp = lamp - position;
    float strength = 1.7 * max(dot(normalize(normal), normalize(to_lamp)), 0.0) / (1.0 + 0.25 * dot(to_lamp, to_lamp));
    vec3 light = vec3(0.1, 0.12, 0.2) + vec3(1.0, 0.88, 0.68) * strength;

    vec3 lit = light * texture2D(plain, gl_TexCoord[0].st).rgb;
    vec3 glow = (0.9 + 0.3 * light) * texture2D(glowing, gl_TexCoord[0].st).rgb;
    gl_FragColor = vec4(mix(lit, glow, fade), 1.0);
}
