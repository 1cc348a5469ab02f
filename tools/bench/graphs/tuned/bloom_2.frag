#version 330 core
in vec2 v_texcoord;
out vec4 color;
uniform sampler2D source;

void main() {
    vec2 d = vec2(1, 0) / vec2(textureSize(source, 0));
    vec4 c = 0.00441961 * texture(source, v_texcoord - 10.0 * d)
           + 0.00800287 * texture(source, v_texcoord - 9.0 * d)
           + 0.01361335 * texture(source, v_texcoord - 8.0 * d)
           + 0.02175407 * texture(source, v_texcoord - 7.0 * d)
           + 0.03265673 * texture(source, v_texcoord - 6.0 * d)
           + 0.04605336 * texture(source, v_texcoord - 5.0 * d)
           + 0.06101080 * texture(source, v_texcoord - 4.0 * d)
           + 0.07592916 * texture(source, v_texcoord - 3.0 * d)
           + 0.08877018 * texture(source, v_texcoord - 2.0 * d)
           + 0.09749497 * texture(source, v_texcoord - 1.0 * d)
           + 0.10058980 * texture(source, v_texcoord + 0.0 * d)
           + 0.09749497 * texture(source, v_texcoord + 1.0 * d)
           + 0.08877018 * texture(source, v_texcoord + 2.0 * d)
           + 0.07592916 * texture(source, v_texcoord + 3.0 * d)
           + 0.06101080 * texture(source, v_texcoord + 4.0 * d)
           + 0.04605336 * texture(source, v_texcoord + 5.0 * d)
           + 0.03265673 * texture(source, v_texcoord + 6.0 * d)
           + 0.02175407 * texture(source, v_texcoord + 7.0 * d)
           + 0.01361335 * texture(source, v_texcoord + 8.0 * d)
           + 0.00800287 * texture(source, v_texcoord + 9.0 * d)
           + 0.00441961 * texture(source, v_texcoord + 10.0 * d);
    color = c;
}
