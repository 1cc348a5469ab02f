// For the effects that look at the pixels around their own.
#include "std/color.glsl"
#include "std/cut_out.glsl"
in vec2 v_texcoord;

uniform sampler2D source;
uniform vec2 u_resolution;

// These give the source, so many pixels away. A cut-out's luma fades with its alpha, so hidden colours make no edges.
#ifdef CUT_OUT
vec4 weighted_in(sampler2D image, vec2 offset) { return read_weighted(image, v_texcoord + offset / u_resolution); }
#else
vec4 weighted_in(sampler2D image, vec2 offset) { return textureLod(image, v_texcoord + offset / u_resolution, 0.0); }
#endif

vec4 weighted_at(vec2 offset) { return weighted_in(source, offset); }

vec4 color_at(vec2 offset) { return unweighted(weighted_at(offset)); }

float luma_at(float x, float y) { return luma(weighted_at(vec2(x, y)).rgb); }
