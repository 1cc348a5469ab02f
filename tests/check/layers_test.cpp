#include <string>

#include <doctest/doctest.h>

#include "support/compute.h"
#include "support/graphs.h"

namespace weft::test {
namespace {

/// A graph that draws to the attachment `work` and then reads it, with one mistake.
struct LayerMistake {
    std::string attachment, pass, input, sampler;
    std::string code, words;
};

TEST_CASE("each mistake with layers, integers and lists gives one message that names it") {
    const std::string layer = R"(, "layer": 0)";
    const LayerMistake mistakes[] = {
        {R"("layers": 2)", "", "", "sampler2DArray", "missing-key", "no \"layer\""},
        {R"("layers": 2)", R"(, "layer": 2)", "", "sampler2DArray", "no-such-layer", "no layer 2"},
        {R"("cube": true)", layer, R"(, "layer": 6)", "sampler2D", "no-such-layer", "faces count from 0 to 5"},
        {R"("layers": 2)", layer, R"(, "layer": 1)", "sampler2D", "never-written", "layer 1 of 'work'"},
        {R"("layers": 2)", layer, "", "sampler2D", "texture-shape", "sampler2DArray"},
        {R"("layers": 3000)", layer, "", "sampler2DArray", "limit", "2048"},
        {R"("cube": true, "size": [4, 8])", layer, "", "samplerCube", "texture-shape", "square"},
        {R"("layers": 2, "size": [4, 4, 4])", layer, "", "sampler3D", "conflicting-keys", "volume"},
        {"", layer, "", "sampler2D", "misplaced-key", "none of its targets"},
        {"", "", layer, "sampler2D", "misplaced-key", "one 2D image"},
        {"", "", "", "usampler2D", "texture-shape", "holds floats"},
        {"", "", "", "sampler2DMS", "texture-shape", "multisampled"},
        {R"("format": "r32ui")", "", "", "usampler2D", "fragment-output", "uvec4"},
        {R"("reset": 1)", "", "", "sampler2D", "misplaced-key", "not persistent"},
        {R"("border": [1])", "", "", "sampler2D", "ignored-sampling", "never shows"},
        {R"("wrap": ["repeat"])", "", "", "sampler2D", "wrong-length", "2 or 3 axes"},
        {R"("anisotropy": 17)", "", "", "sampler2D", "out-of-range", "16"},
        {"", R"(, "blend": ["add", "add"])", "", "sampler2D", "wrong-length", "1 colour target"},
        {"", R"(, "color_mask": ["r", "g"])", "", "sampler2D", "wrong-length", "2 masks"},
    };
    for (const LayerMistake& mistake : mistakes) {
        const std::string size = mistake.sampler == "sampler2DMS" ? "textureSize(work)" : "textureSize(work, 0)";
        const auto found =
            diagnose(R"("attachments": {"work": {)" + mistake.attachment +
                         R"(}}, "passes": [{"fragment": "ramp.frag", "color": "work")" + mistake.pass +
                         R"(}, {"fragment": "read.frag", "inputs": {"work": {"from": "work")" + mistake.input + "}}}]",
                     {{"read.frag", fragment_giving("uniform " + mistake.sampler + " work;", "vec4(" + size + ".x)")}});
        const std::string text = printed(found);
        INFO(mistake.words, ": ", text);
        CHECK(found.size() == 1);
        CHECK(text.find(mistake.code) != std::string::npos);
        CHECK(text.find(mistake.words) != std::string::npos);
    }
}

TEST_CASE("an element of an array must exist, fit, and have a value if it is read") {
    const auto text = [](const std::string& uniforms) {
        return printed(diagnose(R"("passes": [{"fragment": "read.frag", "uniforms": {)" + uniforms + "}}]",
                                {{"read.frag", fragment_giving("uniform vec2 k[3];", "vec4(k[0], k[2])")}}));
    };
    CHECK(text(R"("k[0]": [1, 2], "k[2]": [3, 4])").empty());
    CHECK(text(R"("k[0]": [1, 2])").find("'k[2]' has no value") != std::string::npos);
    CHECK(text(R"("k[0]": [1, 2], "k[2]": 3)").find("'k[2]' is vec2") != std::string::npos);
    CHECK(text(R"("k[3]": [1, 2])").find("past the end of 'k'") != std::string::npos);
}

}  // namespace
}  // namespace weft::test
