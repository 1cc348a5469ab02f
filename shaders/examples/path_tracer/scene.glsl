// The scene is a room with a lamp in its ceiling, a glass ball and a metal mesh.
#include "std/mesh_storage.glsl"

uniform vec3 metal, mesh_center;
uniform float mesh_radius;

const int NOTHING = 0, MATTE = 1, METAL = 2, GLASS = 3, LAMP = 4;
const vec3 ROOM_MIN = vec3(-1.5, 0.0, -1.0), ROOM_MAX = vec3(1.5, 2.0, 1.2);
const vec2 LAMP_REACH = vec2(0.65, 0.45);
const vec4 BALL = vec4(0.62, 0.42, 0.3, 0.42), MESH = vec4(-0.55, 0.58, -0.2, 0.58);  // Each is a centre and a radius.

struct Hit {
    float distance;
    vec3 normal, color;
    int material;
};

// Returns the distances at which a ray enters and leaves a sphere, which are negative if it misses.
vec2 through_sphere(vec3 origin, vec3 ray, vec4 sphere) {
    vec3 to_center = sphere.xyz - origin;
    float middle = dot(to_center, ray), squared = middle * middle - dot(to_center, to_center) + sphere.w * sphere.w;
    return squared < 0.0 ? vec2(-1.0) : middle + vec2(-1.0, 1.0) * sqrt(squared);
}

// A ray meets the wall by which it leaves the room, so the eye sees in from any side.
Hit hit_room(vec3 origin, vec3 ray) {
    vec3 exits = abs(mix(ROOM_MIN, ROOM_MAX, step(0.0, ray)) - origin) / max(abs(ray), 1e-9);
    float t = min(exits.x, min(exits.y, exits.z));
    vec3 p = origin + t * ray, n = -sign(ray) * (t == exits.x ? vec3(1, 0, 0) : t == exits.y ? vec3(0, 1, 0) : vec3(0, 0, 1));
    if (distance(p, clamp(p, ROOM_MIN, ROOM_MAX)) > 1e-3) return Hit(1e9, n, vec3(0.0), NOTHING);
    if (n.y < 0.0 && all(lessThan(abs(p.xz), LAMP_REACH))) return Hit(t, n, vec3(0.0), LAMP);
    return Hit(t, n, n.x > 0.0 ? vec3(0.7, 0.1, 0.06) : n.x < 0.0 ? vec3(0.06, 0.35, 0.5) : vec3(0.68), MATTE);
}

// This is Möller and Trumbore's test of each triangle. The ray is moved to the mesh, which is cheaper than the reverse.
void hit_mesh(vec3 origin, vec3 ray, inout Hit hit) {
    if (through_sphere(origin, ray, MESH).y < 0.0) return;
    float scale = mesh_radius / MESH.w;
    origin = mesh_center + scale * (origin - MESH.xyz);
    ray *= scale;
    for (int i = 0; i < indices.length(); i += 3) {
        vec3 corner = vertices[indices[i]].position;
        vec3 u = vertices[indices[i + 1]].position - corner, v = vertices[indices[i + 2]].position - corner;
        vec3 normal = cross(u, v), across = cross(origin - corner, ray);
        vec3 found = vec3(dot(across, v), -dot(across, u), dot(origin - corner, normal)) / -dot(ray, normal);
        if (all(greaterThanEqual(found, vec3(0.0))) && found.x + found.y <= 1.0 && found.z < hit.distance)
            hit = Hit(found.z, normalize(normal), metal, METAL);
    }
}

Hit hit_scene(vec3 origin, vec3 ray) {
    Hit hit = hit_room(origin, ray);
    vec2 ball = through_sphere(origin, ray, BALL);
    float t = ball.x > 0.0 ? ball.x : ball.y;
    if (t > 0.0 && t < hit.distance) hit = Hit(t, normalize(origin + t * ray - BALL.xyz), vec3(1.0), GLASS);
    hit_mesh(origin, ray, hit);
    return hit;
}
