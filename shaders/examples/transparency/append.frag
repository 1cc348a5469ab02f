#version 430 core
// This draws nothing, but puts the fragment at the head of its pixel's list.
#include "glass.glsl"
#include "node.glsl"
layout(early_fragment_tests) in;  // Without this, glass behind the pearl would be stored too.

layout(r32ui) uniform uimage2D heads;
buffer Nodes { uint count; Node nodes[]; };

void main() {
    uint index = atomicAdd(count, 1u);
    if (index >= uint(nodes.length())) return;
    vec4 layer = glass();
    uint next = imageAtomicExchange(heads, ivec2(gl_FragCoord.xy), index + 1u);
    nodes[index] = Node(packHalf2x16(layer.rg), packHalf2x16(layer.ba), gl_FragCoord.z, next);
}
