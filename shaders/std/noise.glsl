// Hashes and Perlin noise. The hashes use integers, so every driver gives the same numbers.

// Scrambles 32 bits, one to one. The multipliers are those of Chris Wellons's lowbias32.
uint hash_bits(uint x) {
    x += 0x9e3779b9u;
    x = (x ^ (x >> 16)) * 0x7feb352du;
    x = (x ^ (x >> 15)) * 0x846ca68bu;
    return x ^ (x >> 16);
}
uint hash_bits(uvec2 p) { return hash_bits(p.x ^ hash_bits(p.y)); }
uint hash_bits(uvec3 p) { return hash_bits(p.x ^ hash_bits(p.yz)); }
uint hash_bits(uvec4 p) { return hash_bits(p.x ^ hash_bits(p.yzw)); }

// Four numbers in [0, 1) for a point. Any change to the point gives unrelated ones, so hash whole numbers or
// gl_FragCoord where the result must be steady.
vec4 hash4(vec4 p) {
    uint seed = hash_bits(floatBitsToUint(p) * uvec4(notEqual(p, vec4(0.0))));  // -0 is 0.
    uvec4 bits = uvec4(seed, hash_bits(seed), hash_bits(seed + 1u), hash_bits(seed + 2u));
    return vec4(bits >> 8) / 16777216.0;
}
vec4 hash4(vec3 p) { return hash4(vec4(p, 0.0)); }
vec4 hash4(vec2 p) { return hash4(vec4(p, 0.0, 0.0)); }
vec4 hash4(float p) { return hash4(vec4(p, 0.0, 0.0, 0.0)); }

// The first of those.
float hash(float p) { return hash4(p).x; }
float hash(vec2 p) { return hash4(p).x; }
float hash(vec3 p) { return hash4(p).x; }
float hash(vec4 p) { return hash4(p).x; }

// The slope at a lattice point, each component from -1 to 1.
vec4 perlin_slope(ivec4 point) {
    uvec4 p = uvec4(point);
    uint bits = hash_bits(p.x * 0x8da6b343u + p.y * 0xd8163841u + p.z * 0xcb1ab31fu + p.w * 0x165667b1u);
    return vec4((uvec4(bits) >> uvec4(0, 8, 16, 24)) & 255u) / 127.5 - 1.0;
}

// Blends the slopes at the corners of the cell around p, in its first `dimensions` axes.
float perlin_blend(vec4 p, int dimensions) {
    ivec4 cell = ivec4(floor(p));
    vec4 t = p - floor(p);
    vec4 eased = t * t * t * (t * (6.0 * t - 15.0) + 10.0);
    float sum = 0.0;
    for (int i = 0; i < 1 << dimensions; ++i) {
        ivec4 corner = (ivec4(i) >> ivec4(0, 1, 2, 3)) & 1;
        vec4 share = mix(1.0 - eased, eased, bvec4(corner));
        sum += share.x * share.y * share.z * share.w * dot(perlin_slope(cell + corner), t - vec4(corner));
    }
    return clamp(sum, -1.0, 1.0);  // Only 3D and 4D can pass 1, and next to never do.
}

// Smooth noise from -1 to 1, with features about 1 apart. It is 0 where every coordinate is whole.
float perlin(vec2 p) { return perlin_blend(vec4(p, 0.0, 0.0), 2); }
float perlin(vec3 p) { return perlin_blend(vec4(p, 0.0), 3); }
float perlin(vec4 p) { return perlin_blend(p, 4); }

float fbm_blend(vec4 p, int dimensions, int octaves) {
    // The shift keeps the octaves' lattices from lining up.
    vec4 shift = vec4(17.31, 5.77, 11.13, 7.59) * vec4(lessThan(ivec4(0, 1, 2, 3), ivec4(dimensions)));
    float sum = 0.0, total = 0.0, strength = 1.0;
    for (int i = 0; i < octaves; ++i) {
        sum += strength * perlin_blend(p, dimensions);
        total += strength;
        strength *= 0.5;
        p = 2.0 * p + shift;
    }
    return sum / max(total, 1.0);
}

// Layers of Perlin noise, each twice as fine and half as strong as the last. From -1 to 1.
float fbm(vec2 p, int octaves) { return fbm_blend(vec4(p, 0.0, 0.0), 2, octaves); }
float fbm(vec3 p, int octaves) { return fbm_blend(vec4(p, 0.0), 3, octaves); }
float fbm(vec4 p, int octaves) { return fbm_blend(p, 4, octaves); }
