#version 430 core
// Lists the birds that the camera can see. The draw takes as many instances as `count` says.
#include "bird.glsl"
layout(local_size_x = 64) in;

readonly buffer Flock { Bird flock[]; };
buffer InView { uint count; Bird in_view[]; };

uniform mat4 view_projection;

const float MARGIN = 0.6;  // For a wing that reaches in from outside.

void main() {
    int index = int(gl_GlobalInvocationID.x);
    if (index >= flock.length()) return;
    vec4 clip = view_projection * vec4(flock[index].position, 1.0);
    if (max(abs(clip.x), abs(clip.y)) < clip.w + MARGIN) in_view[atomicAdd(count, 1u)] = flock[index];
}
