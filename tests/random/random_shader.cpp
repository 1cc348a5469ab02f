#include "random/random_shader.h"

#include <algorithm>
#include <array>
#include <utility>

#include "random/glsl_grammar.h"
#include "random/shader_pool.h"

namespace weft::test {
namespace {

constexpr std::string_view declarations = R"(#version 330 core
in vec2 v_texcoord;
out vec4 color;
uniform sampler2D a, b;
uniform vec2 u_resolution;
uniform float u_time, k, zero = 0.0, one = 1.0, big = 300000.0, u = $n, w = $n;
uniform float weights[3] = float[]($n, 0.5, $n);
uniform vec3 tint = vec3($n, $n, 1.0);
uniform mat2 turn = mat2($n, 0.0, -$n, 1.0);
uniform int n;
uniform bool on = true, off = false;
const float TAU = 6.28318530718, HALF = 0.5;
struct Pair { vec2 at; float w; };
float glow = 0.125;
#define uv v_texcoord
#define pixel ivec2(gl_FragCoord.xy)
float shine(float by) { glow += 0.25; return by * 0.5; }
)";

/// This follows the declarations of x, y, p and c in every function.
constexpr std::string_view other_variables = "int j = n; float t[3] = float[](x, $n, p.y); Pair s = Pair(p.yx, $n);\n";

class ShaderWriter {
public:
    explicit ShaderWriter(Dice& dice) : dice_(dice), wild_odds_(std::array{1000, 1000, 40, 12, 5}.at(dice.below(5))) {}

    std::string write() {
        std::string text = expand(declarations, 0);
        text +=
            function("void split(float x, out float y, inout vec3 c) {\ny = x * $n; vec2 p = uv;\n", "return;", 1, "");
        has_split_ = true;
        text +=
            function("float shape(float x, vec2 p) {\nfloat y = $n; vec3 c = tint;\n", "return $f;", 1, "return $f;");
        has_shape_ = true;
        const std::string last =
            dice_.of({"color = vec4(c * 0.6 + 0.2 * x, y);", "color = vec4(x, y, c.g, $f);", "color = vec4($v, 1.0);",
                      "color = vec4(c.r + p.x, s.w, t[1] * glow, x);", "color = vec4(mix(c, $v, 0.5), x * y);"});
        const std::string start =
            "void main() {\nvec3 c = texture(a, uv).rgb; vec2 p = uv; " +
            dice_.of({"float x = c.r, y = uv.y;\n", "float x = uv.x, y = k;\n", "float x = 0.0, y = 1.0;\n"});
        return text + function(start, "{ color = vec4($v, $f); return; }", 2 + dice_.below(4), last);
    }

private:
    std::string function(std::string_view start, std::string early_return, std::size_t count, std::string_view last) {
        early_return_ = std::move(early_return);
        floats_ = {"x", "y"};
        std::string text = expand(start, 0);
        text += expand(other_variables, 0);
        text += statements(count, has_shape_ ? 2 : 1);
        return text + expand(last, 2) + "\n}\n";
    }

    /// Drivers treat a variable that is assigned once otherwise than the rest, so some statements declare one.
    std::string statements(std::size_t count, int nesting) {
        std::string text;
        for (; count > 0; --count) {
            if (dice_.one_in(4)) {
                const std::string value = expand("$f", 3);
                floats_.push_back(fmt::format("v{}", names_++));
                text += fmt::format("float {} = {};\n", floats_.back(), value);
            }
            const int outer = std::exchange(nesting_, nesting);
            text += expand(choose(rule_for('S'), nesting == 0 || dice_.one_in(2)), 2) + "\n";
            nesting_ = outer;
        }
        return text;
    }

    std::string block(bool has_counter) {
        const std::size_t outer = floats_.size();
        if (has_counter) floats_.insert(floats_.end(), 2, "float(i)");
        const std::string text = statements(1 + dice_.below(2), dice_.one_in(3) ? nesting_ - 1 : 0);
        floats_.resize(outer);
        return "{\n" + text + "}";
    }

    std::string choose(const Rule& rule, bool ends) {
        if (ends) return dice_.of(rule.leaves);
        return dice_.of(dice_.one_in(wild_odds_) ? rule.wild : rule.tame);
    }

    std::string number() {
        if (dice_.one_in(4)) return dice_.of({"0.5", "0.25", "1.0", "0.1", "0.3", "1.5"});
        return fmt::format("{:.3f}", dice_.between(0.05, 1.3));
    }

    std::string expand_symbol(char symbol, int depth) {
        switch (symbol) {
            case 'n': return number();
            case 'x': return floats_[floats_.size() - 1 - dice_.below(std::min<std::size_t>(floats_.size(), 4))];
            case 'F': return expand(has_shape_ ? "shape($f, $p)" : "$f", depth);
            case 'K': return block(false);
            case 'L': return block(true);
            case 'R': return expand(early_return_, 1);
            default: break;
        }
        const std::string production = choose(rule_for(symbol), depth <= 0 || dice_.one_in(6));
        return expand(production, depth - 1);
    }

    std::string expand(std::string_view production, int depth) {
        if (production.starts_with("split(") && !has_split_) return expand("c *= $f;", depth);
        std::string text;
        for (std::size_t i = 0; i < production.size(); ++i) {
            text += production[i] == '$' ? expand_symbol(production[++i], depth) : std::string(1, production[i]);
        }
        return text;
    }

    Dice& dice_;
    /// One production in this many is wild.
    std::size_t wild_odds_;
    std::vector<std::string> floats_;
    std::string early_return_;
    /// Blocks may nest this much deeper than the statement that is being written.
    int nesting_ = 0;
    int names_ = 0;
    // GLSL has no recursion, so a function can be called only once it has been written.
    bool has_split_ = false;
    bool has_shape_ = false;
};

}  // namespace

std::string random_shader(Dice& dice) { return ShaderWriter(dice).write(); }

std::string magnifying_shader(Dice& dice) {
    const std::string body = dice.of(
        {"color = step(0.5, texture(a, uv));", "color = fract(texture(a, uv) * 37.0);",
         "color = floor(texture(a, uv) * 16.0) / 16.0;", "color = (texture(a, uv) - 0.4) * 12.0;",
         "color = sqrt(abs(texture(a, uv) - texture(b, uv)));",
         "color = fract(sin(texture(a, uv) * 12.9898) * 43758.5453);",
         "color = vec4(floatBitsToUint(abs(texture(a, uv))) % 7u) / 6.0;", "color = texture(b, texture(a, uv).rg);",
         "vec4 c = texture(a, uv); if (c.r > c.g) discard; color = c;"});
    return PooledShader{2, body}.source();
}

}  // namespace weft::test
