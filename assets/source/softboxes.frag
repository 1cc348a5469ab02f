#version 330 core
// A photographer's studio as a panorama, in linear light: grey walls, a dark floor and four soft lamps.
in vec2 v_texcoord;
out vec4 result;

// A rectangle with soft edges, of a size in tangents of its half angles.
float lamp(vec3 ray, vec3 towards, vec2 size) {
    vec3 z = normalize(towards), x = normalize(cross(vec3(0.0, 1.0, 0.0), z));
    vec2 p = abs(vec2(dot(ray, x), dot(ray, cross(z, x)))) / max(dot(ray, z), 1e-3);
    return 1.0 - smoothstep(0.02, 0.08, length(max(p - size, 0.0)));
}

void main() {
    vec2 angle = (v_texcoord - 0.5) * radians(vec2(360.0, 180.0));
    vec3 ray = vec3(sin(angle.x) * cos(angle.y), sin(angle.y), -cos(angle.x) * cos(angle.y));
    vec3 light = mix(vec3(0.11, 0.1, 0.095), vec3(0.3, 0.32, 0.36), smoothstep(-0.25, 0.2, ray.y));
    light += vec3(9.0, 8.3, 7.2) * lamp(ray, vec3(-0.5, 0.65, 0.7), vec2(0.36, 0.26));
    light += vec3(1.9, 2.1, 2.5) * lamp(ray, vec3(1.0, 0.2, 0.25), vec2(0.2, 0.5));
    light += vec3(4.0, 4.4, 5.2) * lamp(ray, vec3(-0.9, 0.3, -0.5), vec2(0.06, 0.45));
    light += vec3(3.0) * lamp(ray, vec3(0.15, 1.0, -0.45), vec2(0.5, 0.14));
    result = vec4(light, 1.0);
}
