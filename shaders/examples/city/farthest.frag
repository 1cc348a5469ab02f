#version 330 core
// This keeps the farthest depth of all the source's texels that a pixel touches, whatever the two sizes are.
out float farthest;

uniform sampler2D source;
uniform vec2 u_resolution;

void main() {
    ivec2 from = textureSize(source, 0), to = ivec2(u_resolution), pixel = ivec2(gl_FragCoord.xy);
    ivec2 first = pixel * from / to, last = ((pixel + 1) * from - 1) / to;
    farthest = 0.0;
    for (int y = first.y; y <= last.y; ++y) {
        for (int x = first.x; x <= last.x; ++x) farthest = max(farthest, texelFetch(source, ivec2(x, y), 0).r);
    }
}
