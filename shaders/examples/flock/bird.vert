#version 330 core
in vec3 a_position;
in vec3 position;
in float wingbeat;
in vec3 velocity;
out vec4 v_color;

uniform mat4 u_modelViewProjectionMatrix;

const float SIZE = 0.15;

void main() {
    float lift = 0.9 * sin(6.2832 * wingbeat);
    vec3 corner = vec3(a_position.x * cos(lift), a_position.y + abs(a_position.x) * sin(lift), a_position.z);

    vec3 forward = normalize(velocity), side = normalize(cross(vec3(0.0, 1.0, 0.001), forward));
    gl_Position = u_modelViewProjectionMatrix * vec4(position + SIZE * mat3(side, cross(forward, side), forward) * corner, 1.0);

    // Silhouettes, which fade into the evening air.
    v_color = vec4(mix(vec3(0.03, 0.03, 0.06), vec3(0.42, 0.34, 0.4), smoothstep(12.0, 45.0, gl_Position.w)), 1.0);
}
