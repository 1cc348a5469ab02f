#version 330 core
// Stretches a quad along the path of the particle that this instance stands for.
in vec2 a_position;
out vec2 v_corner;
flat out vec3 v_light;

uniform sampler2D position, velocity;
uniform float brightness;
uniform vec2 u_resolution;
uniform mat4 u_modelViewProjectionMatrix;

void main() {
    int side = textureSize(position, 0).x;
    ivec2 texel = ivec2(gl_InstanceID % side, gl_InstanceID / side);
    vec4 particle = texelFetch(position, texel, 0);
    vec4 head = u_modelViewProjectionMatrix * vec4(particle.xyz, 1.0);
    vec4 tail = u_modelViewProjectionMatrix * vec4(particle.xyz - 0.015 * texelFetch(velocity, texel, 0).xyz, 1.0);

    // In pixels. A spark is never much thinner than one: it is dimmed instead.
    vec2 path = 0.5 * u_resolution * (head.xy / head.w - tail.xy / tail.w);
    vec2 along = normalize(path + vec2(0.0, 1e-4));
    float true_radius = 0.012 * u_resolution.y / head.w, radius = max(true_radius, 1.2);
    vec2 offset = along * (radius + 0.5 * length(path)) * a_position.y + vec2(along.y, -along.x) * radius * a_position.x;
    gl_Position = head + vec4(2.0 * offset / u_resolution * head.w, 0.0, 0.0);

    // It cools from gold through pink to blue.
    float age = particle.a;
    vec3 color = mix(vec3(1.0, 0.42, 0.08), vec3(1.0, 0.08, 0.25), smoothstep(0.25, 0.55, age));
    color = mix(color, vec3(0.08, 0.35, 1.6), smoothstep(0.5, 0.75, age));
    v_light = 0.7 * brightness * color * (1.0 - smoothstep(0.85, 1.0, age)) * true_radius / radius;
    v_corner = a_position;
}
