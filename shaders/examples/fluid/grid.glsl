// What the passes of the fluid share. Lengths are in cells of the grid, and times in seconds.
in vec2 v_texcoord;
out vec4 result;

uniform vec2 cells;

vec4 neighbour(sampler2D field, float x, float y) { return texture(field, v_texcoord + vec2(x, y) / cells); }

// How fast each channel of a field changes to the right, and upwards.
vec4 along_x(sampler2D field) { return 0.5 * (neighbour(field, 1, 0) - neighbour(field, -1, 0)); }
vec4 along_y(sampler2D field) { return 0.5 * (neighbour(field, 0, 1) - neighbour(field, 0, -1)); }
