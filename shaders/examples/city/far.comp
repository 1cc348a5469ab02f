#version 430 core
// This lists the far towers that may be seen past the near ones.
#include "list.glsl"
#include "tower.glsl"

uniform sampler2D pyramid;
uniform mat4 u_viewProjectionMatrix;
uniform bool occlusion;

bool may_be_seen(vec4 tower) {
    // The tower's corners give a box around it, in texture coordinates and depth. They also show whether all of it is
    // past one of the six planes that bound the view.
    vec3 least = vec3(1e9), most = vec3(-1e9), over = vec3(1.0), under = vec3(1.0);
    bool reaches_behind = false;
    for (int i = 0; i < 8; ++i) {
        vec4 clip = u_viewProjectionMatrix * vec4(on_tower(tower, vec3(i & 1, i >> 1 & 1, i >> 2) - 0.5), 1.0);
        over = min(over, clip.xyz - clip.w);
        under = min(under, -clip.xyz - clip.w);
        reaches_behind = reaches_behind || clip.w <= 0.0;
        least = min(least, 0.5 + 0.5 * clip.xyz / clip.w);
        most = max(most, 0.5 + 0.5 * clip.xyz / clip.w);
    }
    if (any(greaterThan(max(over, under), vec3(0.0)))) return false;
    if (!occlusion || reaches_behind) return true;  // A corner behind the eye has no place on the screen.

    // At the level where the box spans at most five texels each way, a few reads cover it, however large it is.
    ivec2 size = textureSize(pyramid, 0);
    ivec4 box = clamp(ivec4(vec4(least.xy, most.xy) * vec4(size, size)), ivec4(0), size.xyxy - 1);
    int level = max(findMSB(max(box.z - box.x, box.w - box.y)) - 1, 0);
    box >>= level;
    for (int y = box.y; y <= box.w; ++y) {
        for (int x = box.x; x <= box.z; ++x) {
            if (least.z <= texelFetch(pyramid, ivec2(x, y), level).r) return true;
        }
    }
    return false;
}

void main() {
    int index = int(gl_GlobalInvocationID.x);
    if (index < city.length() && !is_near(city[index]) && may_be_seen(city[index])) listed[atomicAdd(count, 1u)] = city[index];
}
