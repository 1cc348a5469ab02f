// Lighting terms. Directions have length 1 and point away from the surface: n is its normal, l goes to the light
// and v to the eye.

float lambert(vec3 n, vec3 l) { return max(dot(n, l), 0.0); }

// Highlights from 0 to 1. A surface that faces away from the light has none.
float phong(vec3 n, vec3 l, vec3 v, float shininess) {
    return dot(n, l) > 0.0 ? pow(max(dot(reflect(-l, n), v), 1e-20), shininess) : 0.0;
}

vec3 halfway_between(vec3 l, vec3 v) { return (l + v) / max(length(l + v), 1e-10); }

float blinn_phong(vec3 n, vec3 l, vec3 v, float shininess) {
    return dot(n, l) > 0.0 ? pow(max(dot(n, halfway_between(l, v)), 1e-20), shininess) : 0.0;
}

// Schlick's share of light reflected, from `head_on` where the cosine of the angle is 1, up to all of it at 0.
vec3 fresnel(float cosine, vec3 head_on) {
    float x = 1.0 - clamp(cosine, 0.0, 1.0);
    return head_on + (1.0 - head_on) * (x * x) * (x * x) * x;
}
float fresnel(float cosine, float head_on) { return fresnel(cosine, vec3(head_on)).x; }

// The colour of a glTF metallic-roughness surface: a GGX highlight with Smith's masking, over a diffuse base.
// Multiply it by the light's colour. As with `lambert`, matte white facing a light of 1 gives about 1.
vec3 ggx(vec3 n, vec3 l, vec3 v, vec3 base_color, float metallic, float roughness) {
    vec3 h = halfway_between(l, v);
    float nl = lambert(n, l), nv = max(dot(n, v), 1e-4), nh = clamp(dot(n, h), 0.0, 1.0);
    float a2 = pow(clamp(roughness, 0.05, 1.0), 4.0);

    float spread = 1.0 - nh * nh + a2 * nh * nh;
    float facets = a2 / (spread * spread);
    float visible = 0.5 / (nl * sqrt(mix(nv * nv, 1.0, a2)) + nv * sqrt(mix(nl * nl, 1.0, a2)));
    float vh = dot(v, h);
    vec3 diffuse = (1.0 - metallic) * (1.0 - fresnel(vh, 0.04)) * base_color;
    return nl * (diffuse + facets * visible * fresnel(vh, mix(vec3(0.04), base_color, metallic)));
}
