#version 330 core
// This sums every texel of a small mipmap. Scattered samples would hit or miss a small, bright sun, and leave blotches.
in vec3 v_direction;
out vec4 color;

uniform samplerCube source;

const int SIDE = 16;
const float LARGEST_HALF_FLOAT = 65504.0;

void main() {
    vec3 normal = normalize(v_direction);
    float level = log2(float(textureSize(source, 0).x) / float(SIDE));
    vec4 sum = vec4(0.0);
    for (int i = 0; i < 3 * SIDE * SIDE; ++i) {
        int axis = i / (SIDE * SIDE);
        vec3 texel = vec3((2.0 * vec2(i % SIDE, i / SIDE % SIDE) + 1.0) / float(SIDE) - 1.0, 1.0);
        texel = axis == 0 ? texel.zxy : axis == 1 ? texel.yzx : texel;

        // Of a texel and the one opposite, only one is above the surface. Its solid angle falls with the cube of its
        // distance, and one more power turns the dot product into a cosine.
        float facing = dot(normal, texel), squared = dot(texel, texel);
        vec3 light = textureLod(source, facing < 0.0 ? -texel : texel, level).rgb;
        sum += abs(facing) / (squared * squared) * vec4(light, 1.0);
    }
    color = vec4(min(sum.rgb / sum.a, LARGEST_HALF_FLOAT), 1.0);
}
