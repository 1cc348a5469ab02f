#version 330 core
// A soft spot of light, to be added.
in vec2 v_corner;
flat in vec3 v_light;
out vec4 result;

void main() {
    result = vec4(v_light * max(1.0 - dot(v_corner, v_corner), 0.0), 0.0);
}
