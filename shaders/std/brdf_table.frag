#version 330 core
// This integrates the highlight of `ggx` in std/lighting.glsl over all directions of light. Schlick's term is linear in
// the head-on reflectance, so one scale and one bias serve every colour.
#include "std/facets.glsl"
#include "std/lighting.glsl"
in vec2 v_texcoord;
out vec4 color;

const int SAMPLES = 512;

void main() {
    float nv = v_texcoord.x, roughness = v_texcoord.y, a2 = pow(roughness, 4.0);
    vec3 v = vec3(sqrt(1.0 - nv * nv), 0.0, nv);
    vec2 sum = vec2(0.0);
    for (int i = 0; i < SAMPLES; ++i) {
        vec3 facet = facet_normal(i, SAMPLES, roughness);
        float nl = max(reflect(-v, facet).z, 0.0), vh = max(dot(v, facet), 0.0);
        float visible = 0.5 / (nl * sqrt(mix(nv * nv, 1.0, a2)) + nv * sqrt(mix(nl * nl, 1.0, a2)));
        float grazing = fresnel(vh, 0.0);
        sum += 4.0 * visible * nl * vh / facet.z * vec2(1.0 - grazing, grazing);
    }
    color = vec4(sum / float(SAMPLES), 0.0, 1.0);
}
