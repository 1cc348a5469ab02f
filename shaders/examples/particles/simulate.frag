#version 330 core
// Moves one particle on by a frame.
#include "std/noise.glsl"
out vec4 new_position;
out vec4 new_velocity;

uniform sampler2D position, velocity;
uniform float gravity, bounce, spin;
uniform float u_time, u_delta;

const float LIFE = 4.5;  // Seconds.
const float JETS = 5.0;

vec3 p, v;
float age;  // From 0 to 1.

void launch(float time) {
    vec4 luck = hash4(floor(gl_FragCoord.xy));
    float angle = spin * time + 6.2832 * floor(JETS * luck.w) / JETS;
    vec3 scatter = luck.xyz - 0.5;
    p = vec3(0.0);
    v = vec3(0.72 * cos(angle), 4.15, 0.72 * sin(angle)) + scatter * (0.06 + 1.6 * pow(dot(scatter, scatter), 2.0));
}

void fly(float seconds) {
    p += v * seconds - vec3(0.0, 0.5 * gravity * seconds * seconds, 0.0);
    v.y -= gravity * seconds;
    if (p.y < 0.0) {
        p.y *= -bounce;
        v.y *= -bounce;
    }
}

// The step that ends at `time`. A spark that burns out during it starts again for the rest of it.
void advance(float time, float seconds) {
    age += seconds / LIFE;
    if (age >= 1.0) {
        age = fract(age);
        seconds = age * LIFE;
        launch(time - seconds);
    }
    fly(seconds);
}

void main() {
    vec4 old_position = texelFetch(position, ivec2(gl_FragCoord.xy), 0);
    vec4 old_velocity = texelFetch(velocity, ivec2(gl_FragCoord.xy), 0);
    if (old_velocity.a == 0.0) {
        // The first frame: give each spark a past, so that the fountain is already in full flow.
        age = hash(floor(gl_FragCoord.xy) + 256.0);
        launch(u_time - age * LIFE);
        for (int i = 0; i < 100; ++i) fly(age * LIFE / 100.0);
    } else {
        p = old_position.xyz;
        v = old_velocity.xyz;
        age = old_position.a;
        advance(u_time, clamp(u_delta, 0.0, 0.1));
    }
    new_position = vec4(p, age);
    new_velocity = vec4(v, 1.0);
}
