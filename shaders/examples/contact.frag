#version 330 core
// Fades a triangle's outermost pixel, which smooths its edges with no multisampling.
in vec3 v_corner;
flat in vec3 v_color;
out vec4 result;

void main() {
    vec3 pixels_in = v_corner / fwidth(v_corner);
    result = vec4(v_color, clamp(0.15 + 1.2 * min(pixels_in.x, min(pixels_in.y, pixels_in.z)), 0.0, 1.0));
}
