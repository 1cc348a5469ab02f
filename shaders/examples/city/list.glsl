// Both lists are made by a thread for each tower. A draw takes as many instances as `count` says.
layout(local_size_x = 64) in;

readonly buffer City { vec4 city[]; };
buffer Listed { uint count; vec4 listed[]; };

uniform vec3 u_camera;

bool is_near(vec4 tower) { return distance(tower.xy, u_camera.xz) < 30.0; }
