// For the effects that look at the pixels around their own.
#include "std/color.glsl"
in vec2 v_texcoord;

uniform sampler2D source;
uniform vec2 u_resolution;

// The source, so many pixels away.
vec4 color_at(vec2 offset) { return textureLod(source, v_texcoord + offset / u_resolution, 0.0); }

float luma_at(float x, float y) { return luma(color_at(vec2(x, y)).rgb); }
