// Returns where a point of the box from -0.5 to 0.5 lies on a tower.
vec3 on_tower(vec4 tower, vec3 point) {
    return vec3(tower.x, 0.0, tower.y) + vec3(2.0 * tower.z, tower.w, 2.0 * tower.z) * (point + vec3(0.0, 0.5, 0.0));
}
