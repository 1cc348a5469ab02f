#version 430 core
// This blends a pixel's layers from front to back. Each round walks the list for the nearest layer that is left, so
// no array bounds how many there may be. Of two layers at exactly one depth, only one is shown.
#include "node.glsl"
out vec4 color;

uniform usampler2D heads;
readonly buffer Nodes { uint count; Node nodes[]; };

void main() {
    uint head = texelFetch(heads, ivec2(gl_FragCoord.xy), 0).r;
    color = vec4(0.0);
    for (float done = -1.0; done < 1.0;) {
        Node nearest = Node(0u, 0u, 1.0, 0u);  // This clear layer on the far plane ends the search.
        for (uint link = head; link != 0u;) {
            Node node = nodes[link - 1u];
            if (node.depth > done && node.depth < nearest.depth) nearest = node;
            link = node.next;
        }
        color += (1.0 - color.a) * vec4(unpackHalf2x16(nearest.red_green), unpackHalf2x16(nearest.blue_alpha));
        done = nearest.depth;
    }
}
