#version 430 core
// The engine runs this before it draws a counted buffer.
layout(local_size_x = 1) in;

readonly buffer Counted { uint count; };
writeonly buffer Command { uint arguments[5]; };

uniform uint vertices;
uniform uint capacity;

void main() {
    // A count that has gone below 0 draws nothing.
    uint instances = uint(clamp(int(count), 0, int(capacity)));
    arguments = uint[](vertices, instances, 0u, 0u, 0u);
}
