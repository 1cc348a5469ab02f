// Each shader's kernel is run on the processor, and must give what the driver gives for the author's text.
#include <doctest/doctest.h>
#include <fmt/core.h>

#include "optimize/fragment.h"
#include "optimize/kernel/interpret.h"
#include "optimize/support.h"
#include "support/pixels.h"

using namespace weft;
using namespace weft::test;

namespace {

/// `c` is noise. `held` is 3 and constant; `live` is 3 in the frame that is drawn.
std::pair<std::string, Files> graph_for(std::string_view body, std::string_view declarations) {
    const std::string json = R"("size": [61, 37], "attachments": {"a": {}, "output": {"format": "rgba32f"}}, "passes": [
        {"fragment": "noise.frag", "color": "a"},
        {"fragment": "test.frag", "inputs": {"source": "a"}, "uniforms": {"held": 3, "live": "3 + frame"}}])";
    return {json,
            {{"test.frag", shader(fmt::format("vec4 c = texture(source, v_texcoord); color = c;\n{}", body),
                                  fmt::format("uniform int held, live;\n{}", declarations))}}};
}

ir::Kernel last_kernel(const std::string& json, const Files& files) {
    std::optional<ir::Kernel> kernel;
    const auto take = [&](std::string_view name, double, const Plan& plan) {
        if (name == "lift" && last_call(plan).fragment) kernel = last_call(plan).fragment->kernel();
    };
    const Plan plan = optimised(json, files, {.observer = take});
    if (!kernel) throw std::runtime_error(decisions_of(plan));
    return *kernel;
}

void check_lifted(std::string_view body, std::string_view declarations = "") {
    INFO(body);
    const auto [json, files] = graph_for(body, declarations);
    const ir::Kernel kernel = last_kernel(json, files);
    const GraphFolder folder(json, with_effects(files));
    const Image noise = render_file(folder.graph(), {.attachment = "a", .optimize = false});
    const ir::Refs nodes = live_nodes(kernel);
    ir::Values values(kernel.code.size());
    const auto run_kernel = [&](int x, int y) {
        const auto source = [&](const ir::Node& node) -> double {
            return node.op == ir::Op::channel ? noise.pixel(x, y).at(node.index) : node.op == ir::Op::parameter ? 3 : 0;
        };
        REQUIRE(interpret(kernel.code, nodes, source, values));
        Color color{};
        for (std::size_t i = 0; i < 4 && values[kernel.results.discarded] == 0; ++i) {
            color.at(i) = static_cast<float>(values[kernel.results.colors[0].at(i)]);
        }
        return color;
    };
    const Image expected = make_image(noise.size, run_kernel, SampleType::float32);
    CHECK(share_differing(render_file(folder.graph(), {.optimize = false}), expected, 1e-4) == 0);
    CHECK(share_changed(json, files, 1e-4) == 0);
}

void check_left_alone(std::string_view why, std::string_view body, std::string_view declarations = "") {
    const auto [json, files] = graph_for(body, declarations);
    const Plan plan = optimised(json, files);
    INFO(body, "\n", decisions_of(plan));
    CHECK(decided(plan, why));
    CHECK(glsl_of(last_call(plan)).find("color = c;") != std::string::npos);
    CHECK(share_changed(json, files, 1e-4) == 0);
}

}  // namespace

TEST_CASE("branches, early returns and out parameters") {
    check_lifted(R"(
        float rest;
        color.r = pick(c, rest);
        color.g = rest;
        if (c.a > 0.7 && pick(c.abgr, rest) > 0.5 || c.b < 0.1) return;
        color.b = c.a < 0.3 ? rest : sin(c.r) * pow(c.g, 1.5);)",
                 R"(
        float pick(vec4 c, out float rest) {
            rest = 0.25;
            if (c.r > 0.5) { if (c.g > 0.5) return 1.0; rest = c.b; } else if (c.g < 0.25) { return exp(c.b); }
            rest += 0.5;
            return c.r * c.g;
        })");
}

TEST_CASE("a switch falls through, and to its default") {
    check_lifted(R"(
        for (int k = 0; k < 2; ++k) {
            switch (k == 0 ? int(c.r * 5.9) : held) {
                case 0: color.g += 1.0;
                case 1: color.b += 2.0; break;
                case 2: if (c.g > 0.5) continue; color.a = 7.0;
                default: color.r -= 3.0;
                case 4: color.g *= 2.0; break;
                case 3: color *= 0.5;
            }
            color.a += 1.0;
        })");
}

TEST_CASE("a table written as a long row of ifs") {
    std::string body = "int i = int(c.r * 150.0);";
    for (int i = 0; i < 150; ++i) body += fmt::format("if (i == {}) color.r = {}.0;\n", i, i * 37 % 150);
    check_lifted(body);
}

TEST_CASE("loops that end at different rounds for each pixel") {
    check_lifted("for (int i = 0; i < 4; ++i) { if (c[i] < 0.3) break; if (c[i] > 0.9) continue; color.b += c[i]; }");
    check_left_alone("stays a loop", R"(
        float a = c.r, b = c.g;
        int i = 0;
        for (; i < 40; ++i) {
            if (i % 3 == 1) continue;
            float t = a; a = b; b += t * 0.25;
            if (b > 2.0) { color.a = sqrt(b) + exp(a); break; }
            if (a > 1.5 && c.b > 0.5) { color.r = -1.0; return; }
        }
        do { a *= 0.5; } while (a > 0.1);
        color.rgb = vec3(a, b, i);)");
    check_left_alone(
        "stays a loop", R"(
        for (int y = 0; y < live; ++y) {
            for (int x = -held; x <= held; ++x) color.r += float(x * x + y) * c.g;
            for (int x = y; x < int(c.b * 6.0); ++x) color.g += first_above(c.a * float(x));
        }
        for (int i = 0; i < 4; ++i) { if (c[i] < 0.3) break; color.b += c[i]; })",
        "float first_above(float v) { for (float f = 0.0; ; f += 0.25) if (f > v) return f; return 0.0; }");
}

TEST_CASE("signed and unsigned integers mix as in the author's text") {
    check_lifted(R"(
        uint n = uint(c.r * 9.0) + 1u;
        for (uint i = 0u; i < 9u; i++) if (i < n) color.g += float(n >> live - 2) + float(live << i) + c[i % 4u];
        uvec2 v = uvec2(n, 5);
        --v;
        switch (n) { case 2u: color.b = float(v.x); break; case 3u: color.b = float(bool(v.y)); }
        color.a = float(int(n) - 4) + float(uint(c.g > 0.5));)");
}

TEST_CASE("discard inside helpers and loops") {
    check_lifted("for (int i = 0; i < held; ++i) color.r += keep(c[i]); if (c.a > 0.9) discard;",
                 "float keep(float v) { if (v < 0.1) discard; return v * v; }");
}

TEST_CASE("arrays, structs and indices that vary") {
    check_lifted(R"(
        Item items[3] = Item[](Item(c.rg, 1), Item(c.ba, 2), Item(vec2(0.5), held));
        int i = int(c.r * 2.9), j = int(c.g * 1.9);
        items[i].at[j] += weights[2 - i];
        total += items[live - 2].at.y;
        vec4 v = c;
        v[live] = 4.0;
        color = vec4(items[j].at * float(items[i].count), total, dot(v, v.wzyx) + (c * 2.0)[i]);)",
                 R"(struct Item { vec2 at; int count; };
        const float weights[3] = float[](0.2, 0.3, 0.5);
        float total = 0.125;)");
}

TEST_CASE("vector and matrix functions") {
    check_lifted(R"(
        mat3 m = mat3(c.rgb, c.gba, vec3(1, 2, held));
        mat2x3 wide = outerProduct(c.rgb, c.ar);
        vec3 n = normalize(c.rgb + 0.1), eye = normalize(c.abg - 0.501);
        color.rgb = (m * transpose(m)) * c.bgr + c.rgb * m + wide * c.gb + vec3(transpose(wide) * n, 0);
        color.rgb += cross(n, c.bar) + reflect(eye, n) + refract(eye, n, 0.6) + faceforward(n, eye, c.gbr);
        color.a = distance(c.rg, c.ba) + length(c.r - 0.5) + float(any(lessThan(c, vec4(0.2))))
                + 2.0 * float(all(greaterThanEqual(c.rg, c.ba))) + matrixCompMult(m, m)[1].z;)");
}

TEST_CASE("functions give the same whether they are folded or left to the driver") {
    for (const char* uniform : {"held", "live"}) {
        check_lifted(fmt::format("color = c + floats(float({0}) * 0.7) + integers({0});", uniform), R"(
            vec4 floats(float x) {
                return vec4(floor(-x) + ceil(x) + trunc(-x) + round(x) + roundEven(x + 0.4) + fract(-x) + mod(-x, 0.8),
                            sign(-x) + abs(-x) + min(x, 1.0) + max(x, 3.0) + clamp(x, 0.0, 1.5) + mix(1.0, x, 0.3),
                            step(2.0, x) + smoothstep(1.0, 3.0, x) + sqrt(x) + inversesqrt(x) + pow(x, 1.3) + exp(-x),
                            exp2(x) + log(x) + log2(x) + sin(x) + cos(x) + tan(x) + radians(x) + degrees(x) / 99.0);
            }
            vec4 integers(int n) {
                uint u = uint(-n);
                return vec4(-7 / n + 8 % n + (n << 4) + (-n >> 1) + abs(-n) + sign(-n) + clamp(n, 4, 9),
                            (n & 6) + (n | 8) + (n ^ 1) + ~n + min(n, 2) + max(n, 5) + int(-0.9 * float(n)),
                            (u >> 28) + u * 1431655765u + u / 1000000000u + (floatBitsToUint(float(n)) >> 22),
                            intBitsToFloat(n << 28) * 1e9 + float(n * 1431655766));
            })");
    }
}

TEST_CASE("a uniform of 0 still multiplies an infinity, and a negative base still has no power") {
    const auto [json, files] = graph_for(
        "color.rg = vec2(isnan(float(held - 3) / floor(c.r * 2.0) * 1.0), 0);"
        "color.b = float(isnan(float(held - 3) * (1.0 / floor(c.r * 2.0))));"
        "color.a = clamp(pow(c.g - 0.5, float(held - 1)), 0.0, 1.0);",
        "");
    CHECK(share_changed(json, files, 1e-4) == 0);
}

TEST_CASE("uniform blocks and arrays of structs are read by name") {
    const Files files{{"test.frag", shader("color = texture(source, v_texcoord) * lights[1].tint + look.lift;"
                                           "if (flip) color = color.abgr * weights[1];",
                                           R"(struct Light { vec4 tint; };
                                              uniform Light lights[2];
                                              uniform Look { float lift; } look;
                                              uniform Loose { bool flip; float weights[2]; };)")}};
    const std::string json =
        one_reader(R"("lights[1].tint": [1, 0.5, 0.25, 1], "lift": 0.1, "flip": "frame == 0", "weights": [0, 0.7])");
    CHECK(steps_of(optimised(json, files)) == "noise+test");
    CHECK(share_changed(json, files, 1.01 / 255) == 0);
}

TEST_CASE("a sampler that only an idle branch reads is not filtered") {
    const auto filter_for = [](const char* held) {
        const Files files{{"test.frag", shader("color = vec4(v_texcoord, 0, 1); if (held > 0) color = texture(source, "
                                               "0.7 * v_texcoord);",
                                               "uniform int held;")}};
        const std::string json =
            fmt::format(R"("size": [8, 8], "textures": {{"photo": {{"optional": true}}}}, "passes": [
            {{"fragment": "test.frag", "inputs": {{"source": "photo"}}, "uniforms": {{"held": {}}}}}])",
                        held);
        const Plan plan = optimised(json, files, {.skipped = {"specialise"}});
        return last_call(plan).samplers.at(0).sampling.filter;
    };
    CHECK(filter_for("0") == Filter::nearest);
    CHECK(filter_for("1") == Filter::linear);
}

TEST_CASE("a variable that is declared as the whole body of a statement ends with it") {
    for (const char* statement :
         {"do float x = c.g; while (false);", "do struct Q { float a; } x; while (false);",
          "do do float x = c.g; while (false); while (x > 2.0);",
          "do if (c.b > 0.5) float x = c.g; else color.g = x; while (false);", "if (held > 0) float x = c.g;",
          "for (int i = 0; i < held; ++i) float x = c.g;", "while (color.a++ < 1.0) float x = c.g;"})
        check_lifted(fmt::format("float x = c.r; {} color.b = x;", statement));
}

TEST_CASE("what is not understood runs as written, and the plan says why") {
    check_left_alone("built-in function", "color.rg = inverse(mat2(c + 1.0)) * c.rg;");
    const auto [undefined, its_files] = graph_for("float sum[1]; sum[0] += c.r; color.r = sum[0];", "");
    CHECK(decided(optimised(undefined, its_files), "before setting it"));
    CHECK(keeps_its_text(undefined, its_files));
    check_left_alone("writes gl_FragDepth", "gl_FragDepth = c.r;");
    check_left_alone("long array", "color.r = table[int(c.r * 63.0)];",
                     fmt::format("const float table[64] = float[]({}1.0);", [] {
                         std::string entries;
                         for (int i = 0; i < 63; ++i) entries += fmt::format("{}.5, ", i);
                         return entries;
                     }()));
    check_left_alone("takes derivatives where",
                     "for (int i = 0; i < live; ++i) color.r += dFdx(v_texcoord.x * color.r);");
}
