#include "random/glsl_grammar.h"

#include <map>

namespace weft::test {
namespace {

// If Mesa can see that the edges of a `smoothstep` are equal, the result is as unsteady as an unset variable, even with
// no optimiser. Adding the uniform `zero` lets them be equal without that.
// clang-format off
Rule float_rule() {
    return {
        {"$x", "$x", "$x", "x", "y", "$u", "$u", "$c", "uv.x", "uv.y", "c.r", "c.g", "c.b", "p.x", "s.w", "t[1]", "glow"},
        {"($f + $f)", "($f - $f)", "($f * $f)", "$f * $u", "$f * $c", "($f + $u)", "(1.0 - $f)", "(-$f)", "($f * $u + $c)",
         "($f + $f + $f)", "$f / (1.0 + abs($f))", "$f / (0.5 + abs($u))", "abs($f)", "min($f, $f)", "max($f, $u)",
         "clamp($f, 0.0, 1.0)", "mix($f, $f, $u)", "mix($f, $f, $f)", "mix($c, $c, $f)", "smoothstep(0.1, 0.9, $f)",
         "sin($f)", "cos($f * 3.0)", "exp(-abs($f))", "exp2(min($f, 1.0))", "sqrt(abs($f) + 0.1)", "log(1.0 + abs($f))",
         "pow(abs($f) + 0.01, $u)", "pow(clamp($f, 0.0, 1.0), 2.2)", "dot($v, $v)", "dot($p, $p)", "length($p)",
         "distance($v, $v)", "$v.y", "$t.a", "($B ? $f : $f)", "($b ? $f : $f)", "float($i) * 0.25", "float($b)",
         "t[$i & 1]", "weights[n % 3]", "$F", "$F", "step($u, uv.x)", "atan($f)", "radians($f)", "($f * 0.5)",
         "floor(gl_FragCoord.x / 8.0) * 0.125"},
        {"($f / $f)", "($f / $u)", "($f / float($i))", "pow($f, $u)", "pow($f, $c)", "pow($u, $f)", "sqrt($f)", "log($f)",
         "inversesqrt($f)", "mod($f, $u)", "mod($f, $c)", "mod(gl_FragCoord.x, $u * 8.0)", "fract($f)",
         "fract($f * 8.0)", "floor($f * 4.0) * 0.25", "floor($f * 255.0 + 0.5) / 255.0", "round($f * 2.0)", "ceil($f)",
         "trunc($f)", "sign($f)", "step($f, $f)", "smoothstep($u, $u + zero, $f)", "smoothstep($f, $f + zero, $f)", "clamp($f, $u, $u)",
         "tan($f)", "atan($f, $f)", "asin($f)", "tanh($f * 20.0)", "fract(sin($f * 12.9898) * 43758.5453)",
         "fract(sin(dot($p, vec2(12.9898, 78.233))) * 43758.5453)", "float(floatBitsToUint($f) & 255u) / 255.0",
         "(($f + big) - big)", "((big - 300000.0) + $f)", "((u_time + big) - big + $f)", "$f * 1e-20 * 1e20",
         "fract(floor(gl_FragCoord.x * big) * 0.5 + float($i))", "fract(float($i * 7) / (7.0 * one))",
         "($f + $f + $f + $f)", "($f * $f * $f * $f)", "(x += $f)", "(y = $f)", "(x++)", "shine($f)", "(glow + shine($f))",
         "t[$i % 3 & 1]", "$v[n % 3]", "dFdx($f)", "fwidth($f)", "determinant($m)"}};
}

Rule statement_rule() {
    return {
        {"x = $f;", "y = $f;", "x += $f * 0.3;", "y *= $f;", "c = $v;", "c = mix(c, $v, $u);", "c.g = $f;", "c.rb = $p;",
         "p = $p;", "j = $i;", "t[1] = $f;", "t[j & 1] += $f;", "s.w = $f;", "s = Pair($p, $f);", "glow += $f * 0.2;", "split($f, y, c);"},
        {"if ($B) $K", "if ($B) $K else $K", "if ($B) $K else $K", "if ($b) $K", "if ($b) $K else $K",
         "if (n == 0) $K else if (n == 1) $K else $K", "for (int i = 0; i < n; ++i) $L", "for (int i = 0; i < 3; i++) $L",
         "for (int i = -n; i <= n; ++i) c += 0.15 * texture(a, uv + vec2(i, 0) / u_resolution).rgb;",
         "for (float i = -1.0; i <= 1.0; i += 0.5) $L", "for (int i = 0; i < 4; ++i) { if (i > n) break; $L }",
         "for (int i = 0; i < 3; ++i) { if ($b) continue; $L }",
         "switch (n) { case 0: $K break; case 1: $K case 2: $K break; default: $K }",
         "switch ($i) { case 1: $K break; default: $K break; case 3: $K }", "if ($b) $R", "if ($B) $R",
         "if (pixel.x % 5 == n) discard;"},
        {"for (float i = 0.0; i < TAU; i += TAU / 6.0) $L", "for (float i = 0.0; i <= 0.3; i += 0.1) $L",
         "for (float i = 0.0; i < 1.0; i += 1.0 / float(n + 3)) $L", "for (int i = 0; i < int(min(abs($u), 1.0) * 4.0); ++i) $L",
         "for (int i = 0; i < 5; ++i) { $L if ($f > $f) break; }", "{ int i = 0; do $L while (++i < n); }",
         "{ int i = n; while (i-- > 0) $L }", "if ($f < 0.2) discard;", "t[j++ & 1] = $f;", "x = y = $f;",
         "if ($b && shine($f) > 0.5) $K", "x += shine(x++);", "c[j & 1] = $f;", "split(x, x, c);", "split($f, glow, c);"}};
}

std::map<char, Rule> all_rules() {
    return {
        {'f', float_rule()},
        {'S', statement_rule()},
        {'c', {{"$n", "$n", "0.5", "2.0", "1.0", "0.0", "0.25"}, {"$n", "$n", "(1.0 / 3.0)", "HALF", "(-$n)"},
               {"(TAU / 12.0)", "($c * $c)", "($c + $c)", "sqrt($n)", "sin($c)", "exp($c)", "atan($n)", "fract($n * 10.0)"}}},
        {'u', {{"k", "k", "u", "w", "zero", "one", "tint.g"},
               {"k", "u", "w", "zero", "one", "(u * w)", "(1.0 - k)", "($u + $c)", "($u * $u)", "sin(u_time)", "cos($u)",
                "exp(-$u)", "float(n) * 0.25", "(u_resolution.y / u_resolution.x)", "($B ? $c : $c)", "weights[1]"},
               {"($u / $u)", "pow($u, $u)", "fract(u_time)", "floor($u * 10.0) * 0.1", "(u - u)", "(-zero)", "sqrt($u)"}}},
        {'B', {{"on", "off", "n > 1", "n == 2"}, {"on", "off", "(!on)", "n != 0", "u > 0.5", "zero == 0.0", "k < 0.5", "($B && $B)"},
               {"$u < $u", "$u == $u", "u * 10.0 >= 3.0", "($B ^^ $B)"}}},
        {'b', {{"$B", "uv.x < 0.5", "pixel.y > 20", "uv.y > u"},
               {"$i > $i", "$i == 1", "($b && $b)", "($b || $b)", "!($b)", "uv.x > uv.y", "$t.r > 0.5"},
               {"$f < $f", "$f >= $u", "$f == $f", "$f != $c", "!($f > $f)", "isnan($f)", "any(lessThan($v, $v))", "$p == $p"}}},
        {'i', {{"n", "j", "1", "2", "(pixel.x & 3)", "(pixel.y / 16)"},
               {"($i + $i)", "($i - $i)", "($i * $i)", "min($i, $i)", "abs($i)", "($i & 3)", "($i ^ $i)", "($i >> 1)",
                "($b ? $i : $i)", "(pixel.x % 3)", "clamp($i, 0, 2)"},
               {"int(clamp($f, -9.0, 9.0) * 3.0)", "($i / ($i | 1))", "($i % 3)", "(j++)", "int(uint($i) * 747796405u >> 30)"}}},
        {'p', {{"uv", "p", "s.at", "c.gb"},
               {"vec2($f, $f)", "($p * $f)", "($p - 0.5)", "($p + $p)", "($m * $p)", "($p * $m)", "$v.zx", "abs($p)",
                "(gl_FragCoord.xy / u_resolution)"},
               {"normalize($p)", "fract($p * 3.0)", "(floor($p * 8.0) / 8.0)", "($p / $p)", "reflect($p, $p)"}}},
        {'v', {{"c", "c", "tint", "c.bgr", "$t.rgb"},
               {"vec3($f)", "vec3($p, $f)", "($v * $f)", "($v * $v)", "($v + $v)", "(1.0 - $v)", "mix($v, $v, $f)",
                "mix($v, $v, $u)", "clamp($v, 0.0, 1.0)", "max($v, $v)", "pow(abs($v), vec3(1.0 / 2.2))", "cross($v, $v)",
                "(($v - 0.5) * $u + 0.5)", "($B ? $v : $v)", "(mat3(tint, $v, tint.zxy) * $v * 0.4)", "vec3(dot($v, vec3(0.299, 0.587, 0.114)))"},
               {"normalize($v)", "pow($v, tint)", "step($f, $v)", "mod($v, $f)", "($v / $f)", "refract($v, $v, $u)",
                "mix($v, $v, lessThan($v, $v))", "smoothstep($v, $v + zero, $v)", "($v + $v + $v + $v)"}}},
        {'m', {{"turn", "mat2(0.8, 0.6, -0.6, 0.8)"}, {"mat2($p, $p)", "mat2(cos(u), sin(u), -sin(u), cos(u))", "($m * $m)", "transpose($m)"},
               {"inverse($m)", "outerProduct($p, $p)", "($m * $f)", "($m + $m)"}}},
        {'t', {{"texture(a, uv)", "texture(b, uv)"},
               {"texture(a, uv)", "texture(b, uv)", "texture(b, gl_FragCoord.xy / u_resolution)", "textureLod(a, uv, 0.0)",
                "texelFetch(b, min(pixel, textureSize(b, 0) - 1), 0)", "texture(b, uv + vec2(n, 1) / u_resolution)"},
               {"textureLod(a, $p, 0.0)", "textureLod(b, uv + $u / u_resolution, 0.0)", "texture(a, uv * u)"}}}};
}
// clang-format on

}  // namespace

const Rule& rule_for(char symbol) {
    static const std::map<char, Rule> rules = all_rules();
    return rules.at(symbol);
}

}  // namespace weft::test
