// What each surface's fragment shader is given.
#include "studio.glsl"
in vec3 v_position;
in vec3 v_normal;
in vec2 v_texcoord;
out vec4 result;

vec4 shaded(vec3 color) {
    return vec4(lit(color, v_position, v_normal), 1.0);
}

// 1 where the surface faces the eye, and 0 at its silhouette.
float facing() {
    return abs(dot(normalize(v_normal), normalize(u_camera - v_position)));
}
