#version 330 core
// A point goes in, and a turning triangle comes out.
layout(points) in;
layout(triangle_strip, max_vertices = 3) out;
in vec2 v_centre[];
in vec4 v_color[];
out vec3 g_color;

uniform float reach;  // From a triangle's centre to its corners.
uniform float u_time;
uniform mat4 u_modelViewProjectionMatrix;

void main() {
    vec2 centre = v_centre[0];
    float heading = atan(centre.y, centre.x) + u_time * (1.0 - length(centre));
    for (int i = 0; i < 3; ++i) {
        float angle = heading + radians(120.0) * float(i);
        vec2 corner = centre + reach * mix(0.7, 1.05, length(centre)) * vec2(cos(angle), sin(angle));
        gl_Position = u_modelViewProjectionMatrix * vec4(corner, 0.0, 1.0);
        g_color = v_color[0].rgb * (1.2 - 0.25 * float(i));
        EmitVertex();
    }
}
