// glTF's metallic-roughness material, for the fragment shader of a pass whose "vertex" is "std/material.vert".
// The graph should be "linear", so that the colour maps are decoded.
in vec3 v_position, v_normal;
in vec4 v_tangent, v_color;
in vec2 v_baseColorTexcoord, v_normalTexcoord, v_emissiveTexcoord, v_metallicRoughnessTexcoord, v_occlusionTexcoord;

uniform vec4 u_baseColor;
uniform vec3 u_emissive;
uniform float u_metallic, u_roughness, u_alphaCutoff, u_normalScale, u_occlusionStrength, u_unlit;
uniform sampler2D u_baseColorMap, u_normalMap, u_emissiveMap, u_metallicRoughnessMap, u_occlusionMap;

struct Surface {
    vec3 color;
    float alpha;
    vec3 normal;  // This is in world space, on the side that is seen.
    float metallic;
    float roughness;
    float occlusion;  // This is the share of indirect light that arrives.
    vec3 emissive;
    bool unlit;  // The colour is to be shown as it is. So is that of points and lines that have no normals.
};

// Returns the material at this fragment, or discards the fragment if a mask cuts it out.
Surface read_surface() {
    vec4 base = u_baseColor * v_color * texture(u_baseColorMap, v_baseColorTexcoord);
    vec3 packed_factors = texture(u_metallicRoughnessMap, v_metallicRoughnessTexcoord).rgb;
    vec3 bump = (2.0 * texture(u_normalMap, v_normalTexcoord).xyz - 1.0) * vec3(u_normalScale, u_normalScale, 1.0);
    bool has_normal = dot(v_normal, v_normal) > 1e-12;
    vec3 normal = has_normal ? normalize(v_normal) : vec3(0.0, 0.0, 1.0);
    normal = mat3(v_tangent.xyz, cross(normal, v_tangent.xyz) * v_tangent.w, normal) * bump;

    Surface surface;
    surface.color = base.rgb;
    surface.alpha = u_alphaCutoff > 0.0 ? 1.0 : base.a;
    surface.normal = normalize(gl_FrontFacing ? normal : -normal);
    surface.metallic = clamp(u_metallic * packed_factors.b, 0.0, 1.0);
    surface.roughness = clamp(u_roughness * packed_factors.g, 0.0, 1.0);
    surface.occlusion = mix(1.0, texture(u_occlusionMap, v_occlusionTexcoord).r, u_occlusionStrength);
    surface.emissive = u_emissive * texture(u_emissiveMap, v_emissiveTexcoord).rgb;
    surface.unlit = u_unlit != 0.0 || !has_normal;
    if (base.a < u_alphaCutoff) discard;
    return surface;
}

// Returns the light that a surface sends to the eye under an environment, by the split-sum approximation. `diffuse` is
// the environment's irradiance at the normal, `specular` is its prefiltered light in the mirror direction, and `brdf` is
// the scale and bias of the reflectance. Light that bounces between the facets of a rough surface is put back, as
// Fdez-Agüera (2019) describes, so that rough metal does not darken.
vec3 environment_light(Surface surface, vec3 diffuse, vec3 specular, vec2 brdf) {
    vec3 head_on = mix(vec3(0.04), surface.color, surface.metallic);
    vec3 once = head_on * brdf.x + brdf.y;
    float lost = 1.0 - brdf.x - brdf.y;
    vec3 mean_fresnel = head_on + (1.0 - head_on) / 21.0;
    vec3 again = once * mean_fresnel * lost / (1.0 - mean_fresnel * lost);
    vec3 matte = (1.0 - surface.metallic) * surface.color * (1.0 - once - again);
    return surface.occlusion * (once * specular + (again + matte) * diffuse);
}
