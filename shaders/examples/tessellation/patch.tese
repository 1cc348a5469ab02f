#version 400 core
// Places each new vertex, by blending the patch's corners.
#if defined(TRIANGLES)
layout(triangles, SPACING) in;
#elif defined(QUADS)
layout(quads, SPACING) in;
#else
layout(isolines, SPACING) in;
#endif
in vec4 patch_color[];
out vec4 v_color;

uniform float u_time;
uniform mat4 u_modelViewProjectionMatrix;

void main() {
    vec3 t = gl_TessCoord;
#ifdef TRIANGLES
    vec3 weights = t;
#else
    vec4 weights = vec4((1.0 - t.x) * (1.0 - t.y), t.x * (1.0 - t.y), t.x * t.y, (1.0 - t.x) * t.y);
#endif

    vec4 position = vec4(0.0);
    v_color = vec4(0.0);
    for (int i = 0; i < gl_PatchVerticesIn; ++i) {
        position += weights[i] * gl_in[i].gl_Position;
        v_color += weights[i] * patch_color[i];
    }
#ifdef ISOLINES
    position.y += 0.125 + 0.125 * sin(9.0 * t.x + 3.0 * t.y - u_time);  // A straight line would hide its pieces.
#endif
    gl_Position = u_modelViewProjectionMatrix * position;
}
