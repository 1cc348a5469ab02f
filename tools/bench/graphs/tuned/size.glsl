const vec2 image_size = vec2(1800, 1200);
