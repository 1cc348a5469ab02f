// The direction of the sun in assets/lake.jpg.
const vec3 SUN = normalize(vec3(-0.2, 0.15, -1.0));
