// Between the screen and view space, where the eye is at the origin and looks along -z.
uniform sampler2D distances;
uniform mat4 u_projectionMatrix;

vec2 focal_length() { return vec2(u_projectionMatrix[0].x, u_projectionMatrix[1].y); }

vec2 on_screen(vec3 p) { return 0.5 - 0.5 * focal_length() * p.xy / p.z; }

float distance_at(vec2 uv) { return textureLod(distances, uv, 0.0).r; }

bool is_sky(vec2 uv) { return distance_at(uv) > 999.0; }

// The surface that is seen at a texture coordinate, taken at the centre of its pixel.
vec3 surface_at(vec2 uv) {
    vec2 size = vec2(textureSize(distances, 0));
    uv = (floor(uv * size + 0.01) + 0.5) / size;
    return distance_at(uv) * vec3((2.0 * uv - 1.0) / focal_length(), -1.0);
}

// At half size, a pixel's centre is the corner between four full-size pixels. This picks one of them.
vec2 off_corner(vec2 uv) { return uv + 0.25 / vec2(textureSize(distances, 0)); }

// From 0 to 1, in a 4×4 pattern, so that neighbours probe different places.
float jitter() {
    ivec2 p = ivec2(gl_FragCoord.xy) & 3;
    return (float((5 * (p.x + 4 * p.y) + 2 * p.y) & 15) + 0.5) / 16.0;
}
