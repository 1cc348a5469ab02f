#include "gloss.glsl"
in vec3 v_tint;

uniform float opacity;

vec4 glass() { return gloss(v_tint, opacity); }
