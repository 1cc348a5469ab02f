// A mesh at rest as read-only storage, for tracing rays. It needs #version 430. For a mesh named "ship", the pass has
//   "storage": { "Vertices": "ship.vertices", "Indices": "ship.indices", "Materials": "ship.materials" }
// Each three indices are a triangle, so there are indices.length() / 3 of those.

struct Vertex {
    vec3 position;
    int material;  // This is an index into `materials`.
    vec3 normal;
    vec2 texcoord;
    vec4 color;
};

struct MeshMaterial {
    vec4 base_color;
    vec3 emissive;
    float metallic;
    float roughness;
};

layout(std430) readonly buffer Vertices { Vertex vertices[]; };
layout(std430) readonly buffer Indices { int indices[]; };
layout(std430) readonly buffer Materials { MeshMaterial materials[]; };
