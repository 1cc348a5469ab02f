#include "random/shader_pool.h"

namespace weft::test {
namespace {

constexpr PooledShader pool[] = {
    // No inputs
    {0, "color = vec4(k, 0.31, 1.13 - k, 0.62);"},
    {0, "color = vec4(uv * 1.37 - 0.21, k, uv.x);"},
    {0, "color = vec4(pixel.x % 3, pixel.y % 2, (pixel.x / 4 + pixel.y / 3 + n) % 2, 1) * 0.43;"},
    {0, "color = vec4(gl_FragCoord.xy / u_resolution, 0.5 + 0.4 * sin(u_time * 20.0), 0.77);"},
    {0, "if ((pixel.x / 3 + pixel.y / 5) % 2 == 0) discard; color = vec4(0.9, k, 0.2, 0.7);"},

    // At its own pixel, in several styles
    {1, "color = texture(a, uv);"},
    {1, "color = texture(a, uv).bgra;"},
    {1, "color = texture(a, uv) * (0.41 + 0.93 * k) - 0.07;"},
    {1, "vec4 c = texture(a, gl_FragCoord.xy / u_resolution); color = vec4(1.0 - c.rgb, c.a);"},
    {1, "color = texelFetch(a, min(pixel, textureSize(a, 0) - 1), 0) * 0.87;"},
    {1, "color = vec4(vec3(dot(textureLod(a, uv, 0.0).rgb, vec3(0.299, 0.587, 0.114))), 1);"},
    {1, "vec4 c = texture(a, uv); color = c; if (pixel.x > 9) return; color.rg = c.gr * 0.83;"},
    {1, "vec4 c = texture(a, uv); if (n == 1) c = c * c * 0.47; else if (n == 2) c = abs(c - 0.37); color = c;"},
    {1, "if (pixel.y % 4 == n) discard; color = texture(a, uv) * 0.79;"},
    {1, "vec4 c = texture(a, uv); color = vec4(0.5 + 0.3 * dFdx(c.r), 0.5 + 0.3 * dFdy(c.g), c.ba);"},
    {1, "color = texture(a, uv); if (pixel.x % 2 == 0) color *= 0.53 + 0.1 * float(u_frame);"},

    // At other pixels
    {1, "color = texture(a, vec2(uv.x, 1.0 - uv.y));"},
    {1, "color = texture(a, uv.yx);"},
    {1, "color = texture(a, uv + vec2(n, -2) / vec2(textureSize(a, 0)));"},
    {1, "color = textureOffset(a, uv, ivec2(3, -1)) * 0.57 + texture(a, uv) * 0.39;"},
    {1, "color = texture(a, uv + vec2(0.3 * k + 0.05, 0.21) / vec2(textureSize(a, 0)));"},
    {1, "color = texture(a, uv * 1.3137 - 0.1713);"},
    {1,
     "color = vec4(0); for (int i = -n; i <= n; ++i) color += texture(a, uv + vec2(i, 0) / u_resolution);"
     "color /= float(2 * n + 1);"},
    {1,
     "color = vec4(0); for (float y = -2.0; y <= 2.0; y += 1.0)"
     "color += 0.31 * exp(-0.4 * y * y) * texture(a, uv + vec2(0, y) / vec2(textureSize(a, 0)));"},
    {1,
     "const vec2 at[3] = vec2[](vec2(-1, 0), vec2(1, 1), vec2(0, -3)); color = vec4(0);"
     "for (int i = 0; i < 3; ++i) { if (i > n) break; color += 0.33 * texture(a, uv + at[i] / u_resolution); }"},

    // Two inputs
    {2, "color = mix(texture(a, uv), texture(b, uv), 0.13 + 0.7 * k);"},
    {2, "color = texture(a, uv) * 0.61 + 0.43 * texture(b, uv).gbra;"},
    {2, "color = max(texture(a, uv), texture(b, uv + vec2(1, 0) / u_resolution) * 0.91);"},
    {2, "color = n > 1 ? texture(a, uv) : texture(b, uv);"},
};

}  // namespace

std::string PooledShader::source() const {
    return "#version 330 core\nin vec2 v_texcoord;\nout vec4 color;\nuniform sampler2D a, b;\n"
           "uniform vec2 u_resolution;\nuniform float u_time, k;\nuniform int u_frame, n;\n"
           "void main() {\nvec2 uv = v_texcoord;\nivec2 pixel = ivec2(gl_FragCoord.xy);\n" +
           std::string(body) + "\n}\n";
}

std::span<const PooledShader> shader_pool() { return pool; }

}  // namespace weft::test
