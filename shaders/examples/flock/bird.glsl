struct Bird {
    vec3 position;
    float wingbeat;  // From 0 to 1.
    vec3 velocity;
};
