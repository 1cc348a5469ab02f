#version 330 core
// Places one marker. It reads no gl_InstanceID, which is 0 when each contact has a draw call of its own.
in vec2 a_position;  // From the mesh: one for each vertex.
in vec3 a_corner;
in vec2 a_offset;    // From the buffer: one for each instance.
in int a_kind;
out vec3 v_corner;
flat out vec3 v_color;

uniform float size;
uniform vec3 colors[3];
uniform vec2 u_resolution;

void main() {
    float heading = 2.2 * sin(2.0 * a_offset.x) + 1.8 * cos(2.6 * a_offset.y);  // Neighbours travel together.
    mat2 turn = mat2(cos(heading), sin(heading), -sin(heading), cos(heading));
    vec2 aspect = vec2(u_resolution.y / u_resolution.x, 1.0);
    gl_Position = vec4(a_offset + turn * a_position * size * aspect, 0.0, 1.0);
    v_corner = a_corner;
    v_color = colors[a_kind];
}
