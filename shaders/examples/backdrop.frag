#version 330 core
// A dark studio wall, lighter in the middle.
in vec2 v_texcoord;
out vec4 result;

uniform float shadow = 0.0;  // The depth of a soft shadow under the subject.

void main() {
    vec2 p = v_texcoord - 0.5, under = (v_texcoord - vec2(0.5, 0.085)) / vec2(0.22, 0.04);
    vec3 color = mix(vec3(0.04, 0.05, 0.08), vec3(0.14, 0.17, 0.24), exp(-4.0 * dot(p, p)));
    color += shadow * 0.09 * exp(-0.12 * dot(under, under));
    result = vec4(color * (1.0 - shadow * exp(-dot(under, under))), 1.0);
}
