#version 330 core
in vec2 v_texcoord;
out vec4 color;

struct Light { vec3 position, color; };
uniform Light light;
uniform sampler2D positions, normals;
uniform vec3 u_camera;

void main() {
    vec3 p = texture(positions, v_texcoord).xyz, n = texture(normals, v_texcoord).xyz;
    vec3 to_light = light.position - p, l = normalize(to_light);
    float shine = pow(max(dot(n, normalize(l + normalize(u_camera - p))), 0.0), 48.0);
    color = vec4(light.color * (max(dot(n, l), 0.0) + shine) / dot(to_light, to_light), 1.0);
}
