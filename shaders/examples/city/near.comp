#version 430 core
#include "list.glsl"

void main() {
    int index = int(gl_GlobalInvocationID.x);
    if (index < city.length() && is_near(city[index])) listed[atomicAdd(count, 1u)] = city[index];
}
