#version 430 core
// Reynolds's three rules, and a pull towards a roost that wanders.
#include "bird.glsl"
layout(local_size_x = 64) in;

readonly buffer Before { Bird before[]; };
writeonly buffer After { Bird after[]; };

uniform float separation, alignment, cohesion;
uniform float seconds, u_time;

const float SIGHT = 1.6, ELBOW_ROOM = 0.6, SPEED = 4.0;

// A loop that the flock starts on, and that its roost goes round.
vec3 circuit(float angle) { return vec3(9.0 * sin(angle), 1.5 + 2.6 * sin(2.0 * angle + 0.6), 7.0 * cos(angle)); }

// A bird starts at rest, at a random point of a cube, from which this puts it on the circuit.
Bird launched(Bird bird) {
    if (bird.velocity != vec3(0.0)) return bird;
    float angle = 5.2 * bird.wingbeat - 1.4;
    float girth = sin(3.1416 * bird.wingbeat) * (1.5 + 0.7 * sin(3.0 * angle)) + 0.2;
    vec3 offset = girth * bird.position * inversesqrt(length(bird.position) + 0.01);
    return Bird(circuit(angle) + offset, fract(97.0 * bird.wingbeat), SPEED * normalize(circuit(angle + 0.1) - circuit(angle)));
}

void main() {
    int index = int(gl_GlobalInvocationID.x);
    if (index >= before.length()) return;
    Bird bird = launched(before[index]);

    vec3 away = vec3(0.0), heading = vec3(0.0), middle = vec3(0.0);
    float neighbours = 1e-6;
    for (int other = 0; other < before.length(); ++other) {
        vec3 offset = before[other].position - bird.position;
        float gap = length(offset);
        if (gap > SIGHT) continue;
        float weight = 1.0 - gap / SIGHT;
        away -= offset / (gap + 0.01) * max(1.0 - gap / ELBOW_ROOM, 0.0);
        heading += weight * (before[other].velocity - bird.velocity);
        middle += weight * offset;
        neighbours += weight;
    }
    vec3 force = 4.0 * separation * away + (2.5 * alignment * heading + 2.0 * cohesion * middle) / neighbours;
    force += (0.4 * circuit(0.35 * u_time) - bird.position) * vec3(0.2, 0.45, 0.3);

    vec3 velocity = SPEED * normalize(bird.velocity + seconds * force);
    after[index] = Bird(bird.position + seconds * velocity, fract(bird.wingbeat + 3.5 * seconds), velocity);
}
