#include <doctest/doctest.h>
#include <fmt/core.h>

#include "optimize/support.h"

using namespace weft;
using namespace weft::test;

namespace {

std::string affine(std::string_view from, std::string_view to, double gain, std::string_view keys = "") {
    return fmt::format(R"({{"fragment": "affine.frag", "inputs": {{"source": "{}"}}, "color": "{}",
                            "uniforms": {{"gain": {}}}{}{}}})",
                       from, to, gain, keys.empty() ? "" : ", ", keys);
}

std::string chain(std::initializer_list<std::string> passes) {
    std::string text;
    for (const std::string& pass : passes) text += (text.empty() ? "" : ", ") + pass;
    return text;
}

void check_declined(const std::string& json, std::string_view why, const Files& files = {}) {
    const Plan plan = optimised(json, files);
    INFO(decisions_of(plan));
    CHECK(decided(plan, why));
    CHECK(share_changed(json, files, 1.01 / 255) == 0);
}

}  // namespace

TEST_CASE("a tree of passes becomes one step, which reads nothing") {
    const std::string json = after_noise(
        chain({affine("a", "b", 1.5), affine("b", "c", 0.3),
               R"({"fragment": "add.frag", "inputs": {"base": "b", "extra": "c"}, "uniforms": {"amount": -0.4}})"}));
    const Plan plan = optimised(json);
    CHECK(steps_of(plan) == "noise+affine+affine+add");
    CHECK(last_call(plan).samplers.empty());
    CHECK(plan.slots.size() == 1);
    CHECK(share_changed(json) == 0);
}

TEST_CASE("every way of reading one's own pixel fuses") {
    for (const std::string read :
         {"texture(source, gl_FragCoord.xy / u_resolution)", "texelFetch(source, ivec2(gl_FragCoord.xy), 0)",
          "texelFetch(source, clamp(ivec2(v_texcoord * u_resolution), ivec2(0), textureSize(source, 0) - 1), 0)",
          "textureLod(source, (v_texcoord * 2.0 - 1.0) * 0.5 + 0.5, 0.0)",
          "textureProj(source, vec3(v_texcoord, 1) * 2.0)",
          "texture(source, clamp(1.0 - (1.0 - v_texcoord), 0.0, 1.0))"}) {
        INFO(read);
        CHECK(steps_of(optimised(one_reader(), {{"test.frag", shader("color = 0.5 * " + read + ";")}})) ==
              "noise+test");
    }
    const Files legacy{{"test.frag",
                        "uniform sampler2D source;\n"
                        "void main() { gl_FragColor = gl_Color * 0.6 * texture2D(source, gl_TexCoord[0].st); }"}};
    CHECK(steps_of(optimised(one_reader(), legacy)) == "noise+test");
    CHECK(share_changed(one_reader(), legacy) == 0);
}

TEST_CASE("formats clamp, round ties and drop channels to the bit") {
    // The gains put half the pixels on ties, then magnify which way they went.
    const Files files{{"show.frag", shader("color = fract(abs(texture(source, v_texcoord)) * 37.3);")}};
    for (const std::string format : {"r8", "rg8", "rgba8", "rgb10_a2", "rgba16", "r11g11b10f", "r16f", "rgba16f"}) {
        INFO(format);
        const std::string json = after_noise(chain({affine("a", "b", 0.5), affine("b", "c", 3), affine("c", "b", 0.25),
                                                    R"({"fragment": "show.frag", "inputs": {"source": "b"}})"}),
                                             format);
        CHECK(optimised(json, files).steps.size() == 1);
        CHECK(share_changed(json, files) == 0);
    }
}

TEST_CASE("long loops do not share llvmpipe's limit on rounds") {
    const Files files{{"test.frag", shader(R"(vec4 c = texture(source, v_texcoord);
        float sum = 0.0;
        for (int i = 0; i < rounds; ++i) sum += 1.0 + 1e-9 * c.r * sum;
        color = 0.5 * (c + sum / float(rounds));)",
                                           "uniform int rounds;")}};
    constexpr auto json = R"("size": [8, 8], "passes": [{"fragment": "noise.frag"}, {"repeat": 2, "passes": [
        {"fragment": "test.frag", "inputs": {"source": "output"}, "uniforms": {"rounds": 40000}}]}])";
    CHECK(steps_of(optimised(json, files)) == "noise test test");
    CHECK(share_changed(json, files, 1.01 / 255) == 0);
}

TEST_CASE("folding a uniform does not tip ties that are then magnified") {
    for (const std::string body :
         {"color = c * half_ * 3.0;", "color = (c + half_ / 5.0) + 0.2;", "color = (c - 0.5) * half_ + 0.5;",
          "color = c; color.r = mix(c.r, c.g, half_);", "color = mix(vec4(dot(c.rg, vec2(half_))), c, 3.0 * half_);",
          "color = vec4(0); for (int i = 0; i < int(8.0 * half_); ++i) color += textureOffset(source, v_texcoord + "
          "float(i) / u_resolution, ivec2(1, 0)); color *= 0.25;",
          "#define AT(x) textureOffset(source, v_texcoord, ivec2(x, 0))\ncolor = (c + AT(1) + AT(2) + AT(3)) * half_ / "
          "2.0;",
          "color = vec4(0); for (int i = 0; i < int(4.0 * half_); ++i) color += half_ * c[i];"}) {
        INFO(body);
        const Files files{
            {"test.frag", shader("vec4 c = texture(source, v_texcoord);\n" + body, "uniform float half_;")},
            {"show.frag", shader("color = fract(texture(source, v_texcoord) * 37.3);")}};
        const std::string json = after_noise(R"(
            {"fragment": "test.frag", "inputs": {"source": "a"}, "uniforms": {"half_": 0.5}, "color": "b"},
            {"fragment": "show.frag", "inputs": {"source": "b"}})");
        CHECK(share_changed(json, files, 2.01 / 255) == 0);
    }
}

TEST_CASE("a flat area that is blurred in r11g11b10f, or on its way there, falls on the same step as written") {
    const Files files{{"halves.frag", shader("color = v_texcoord.x < 0.5 ? vec4(1) : vec4(0.5, 0.75, 0.875, 1);")}};
    for (const std::string_view format : {"r11g11b10f", "rgba16f"}) {
        for (const double sigma : {1.0, 1.5, 2.0, 3.0}) {
            const std::string json = fmt::format(
                R"("size": [61, 8], "attachments": {{"a": {{"format": "{}"}}, "b": {{"format": "r11g11b10f", "filter": "nearest"}}}}, "passes": [
                {{"fragment": "halves.frag", "color": "a"}},
                {{"fragment": "gauss.frag", "inputs": {{"source": "a"}}, "uniforms": {{"sigma": {}}}, "color": "a"}}, {})"
                "]",
                format, sigma,
                chain({R"({"fragment": "gauss.frag", "inputs": {"source": "a"}, "color": "b"})",
                       affine("b", "output", 1)}));
            INFO(format, " ", sigma);
            CHECK(decided(optimised(json, files), "runs as written: a last-bit difference in 'b' could show"));
            CHECK(share_changed(json, files, 2.01 / 255) == 0);
        }
    }
}

TEST_CASE("small floats overflow, underflow and keep infinities as the driver's do") {
    const Files files{
        {"wild.frag",
         shader("vec4 c = texture(source, v_texcoord);"
                "color = (c.gbar - 0.3) * exp2(floor(c * 50.0) - 30.0) / floor(min(c.bagr * 20.0, 1.0));")},
        {"show.frag", shader("uvec4 bits = floatBitsToUint(texture(source, v_texcoord) + 0.0);"
                             "bvec4 nan = isnan(texture(source, v_texcoord));"
                             "color = mix(vec4((bits & 0x7fffffffu) % 251u) / 255.0, vec4(1), nan);")}};
    for (const std::string format : {"rgba16f", "r11g11b10f"}) {
        INFO(format);
        const std::string json = after_noise(R"({"fragment": "wild.frag", "inputs": {"source": "a"}, "color": "b"},
                                                {"fragment": "show.frag", "inputs": {"source": "b"}})",
                                             format);
        CHECK(optimised(json, files).steps.size() == 1);
        CHECK(share_changed(json, files) == 0);
    }
}

TEST_CASE("blends, masks and discards fuse with what they draw over, and with their readers") {
    const Files files{{"layer.frag", shader("color = texture(source, v_texcoord).gbar * 1.2 - 0.1;"
                                            "if (color.r > 0.9) discard;")}};
    for (const std::string format : {"rgba8", "rg8", "rgba16f"}) {
        for (const std::string keys :
             {R"("blend": "alpha")", R"("blend": "multiply", "color_mask": "ga")",
              R"("blend": {"src": "one_minus_dst_color", "dst": "constant_color", "op": "reverse_subtract",
                           "src_alpha": "dst_alpha", "op_alpha": "max", "constant": [0.3, 0.9, 1.5, 0.5]})"}) {
            INFO(format, " ", keys);
            const auto layer = [&](std::string_view to) {
                return fmt::format(R"({{"fragment": "layer.frag", "inputs": {{"source": "a"}}, "color": "{}", {}}})",
                                   to, keys);
            };
            const std::string json = after_noise(
                chain(
                    {layer("b"), layer("a"),
                     R"({"fragment": "add.frag", "inputs": {"base": "a", "extra": "b"}, "uniforms": {"amount": 3}})"}),
                format);
            CHECK(optimised(json, files).steps.size() == 1);
            CHECK(share_changed(json, files, format == "rgba16f" ? 1.01 / 255 : 0) == 0);
        }
    }
}

TEST_CASE("the plan says what stands in the way") {
    const auto reader = [](std::string_view body) { return Files{{"test.frag", shader(body)}}; };
    check_declined(one_reader(), "'test.frag' may read 'a' at other pixels",
                   reader("color = texture(source, vec2(1.0 - v_texcoord.x, v_texcoord.y));"));
    check_declined(one_reader(), "takes derivatives", reader("color = 0.5 + dFdx(texture(source, v_texcoord));"));
    check_declined(one_reader("", R"({"from": "a", "filter": "mipmap"})"), "with mipmaps",
                   reader("color = texture(source, v_texcoord, 2.0);"));
    check_declined(after_noise(affine("a", "output", 0.8), "srgb8_alpha8"), "'a' is srgb8_alpha8");
    check_declined(after_noise(affine("a", "output", 0.8, R"("viewport": [0, 0, 0.5, 1])")), "does not cover");
    check_declined(after_noise(chain({R"({"fragment": "test.frag", "color": "b"})", affine("b", "output", 0.8)})),
                   "leaves unset a channel", reader("color.rgb = v_texcoord.xyx;"));
}

TEST_CASE("a cheap pass is repeated in two readers, and an expensive one is not") {
    const auto steps = [](std::string_view middle) {
        return steps_of(optimised(
            after_noise(fmt::format(R"(
            {{"fragment": "gauss.frag", "inputs": {{"source": "a"}}, "color": "a", "name": "first"}},
            {{"fragment": "test.frag", "inputs": {{"source": "a"}}, "color": "b"}},
            {}, {{"fragment": "gauss.frag", "inputs": {{"source": "c"}}, "color": "c"}},
            {{"fragment": "add.frag", "inputs": {{"base": "b", "extra": "c"}}}})",
                                    affine("b", "c", 0.5))),
            {{"test.frag", shader(fmt::format("vec4 c = texture(source, v_texcoord.yx); color = {};", middle))}}));
    };
    CHECK(steps("1.0 - c") == "noise first test+affine test+gauss+add");
    CHECK(steps("pow(c, sin(c) + exp(c) * tan(c)) + atan(c, c.gbar) + tan(c * c) + pow(tan(c + 1.0), c.abgr)"
                " + tan(c + 2.0) + tan(c + 3.0) + tan(c + 4.0) + tan(c + 5.0) + tan(c + 6.0) + tan(c + 7.0)") ==
          "noise first test affine gauss+add");
}

TEST_CASE("no shader gets more samplers than the driver has") {
    std::string attachments = R"("sum": {})";
    std::string passes = R"({"fragment": "noise.frag", "color": "sum"})";
    for (int i = 0; i < 7; ++i) {
        attachments += fmt::format(R"(, "t{}": {{"scale": 0.5}})", i);
        passes += fmt::format(R"(, {{"fragment": "noise.frag", "color": "t{0}"}},
            {{"fragment": "add.frag", "inputs": {{"base": "sum", "extra": "t{0}"}}, "color": "sum"}})",
                              i);
    }
    const Plan plan = optimised(
        fmt::format(R"("attachments": {{{}}}, "passes": [{}, {}])", attachments, passes, affine("sum", "output", 0.2)),
        {}, {.driver = std::make_shared<DriverModel>(software_prices, 4)});
    CHECK(decided(plan, "more than 4 samplers"));
    for (const Step& step : plan.steps) CHECK(sampled_by(step).size() <= 4);
}

TEST_CASE("a long chain is cut into a few short shaders that repeat") {
    const std::string json = after_noise(chain({R"({"repeat": 1000, "passes": [{"fragment": "affine.frag",
        "inputs": {"source": "a"}, "color": "a", "uniforms": {"gain": "0.999 + iteration / 400001", "bias": 0.0003}}]})",
                                                affine("a", "output", 0.9)}));
    const Plan plan = optimised(json);
    CHECK(plan.steps.size() < 100);
    CHECK(program_count(plan) <= 8);
    CHECK(plan.slots.size() <= 2);
    for (const Step& step : plan.steps)
        CHECK(occurrences(glsl_of(std::get<Render>(step.work).calls.at(0)), "\n") < 1500);
    CHECK(share_changed(json) == 0);
}

TEST_CASE("feedback does not drift") {
    for (const std::string format : {"rgba8", "rgba16f"}) {
        const std::string json = fmt::format(R"("size": [61, 37],
            "attachments": {{"a": {{}}, "work": {{"format": "{0}", "filter": "nearest"}},
                             "state": {{"format": "{0}", "filter": "nearest", "persistent": true}}}},
            "passes": [{{"fragment": "noise.frag", "color": "a"}},
                {{"fragment": "add.frag", "inputs": {{"base": "state", "extra": "a"}}, "uniforms": {{"amount": 0.02}}, "color": "work"}},
                {1}, {2}])",
                                             format, affine("work", "state", 0.99), affine("state", "output", 1.5));
        CHECK(decided(optimised(json), "fuse applied"));
        CHECK(share_changed(json, {}, 0, 40) == 0);
    }
}
