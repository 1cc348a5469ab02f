#include "weft/import.h"

#include <random>

#include <doctest/doctest.h>

#include "base/files.h"
#include "import/json_tree.h"
#include "import/support.h"

namespace weft::test {
namespace {

constexpr std::string_view dimmer = R"(/*{ "DESCRIPTION": "Dims", "CREDIT": "Its author", "INPUTS": [
    { "NAME": "inputImage", "TYPE": "image" },
    { "NAME": "gain", "LABEL": "Gain", "TYPE": "float", "DEFAULT": 0.5, "MIN": 0, "MAX": 2 }] }*/
void main() { gl_FragColor = IMG_THIS_PIXEL(inputImage) * gain + TIME; }
)";

std::string contents_of(const std::filesystem::path& file) { return FileReader().bytes(file); }

}  // namespace

TEST_CASE("an imported graph is tidy, and keeps its credit") {
    const LoneShader shader(dimmer, {}, "Dim It.fs");
    const auto files = must(import_shader(shader.file, shader / "out"));
    CHECK(files == std::vector{shader / "out/Dim It.json", shader / "out/dim_it.frag", shader / "out/isf.glsl"});
    CHECK(contents_of(files[0]) == R"({
  "version": 1,
  "description": "Dims. Imported from Dim It.fs. Credit: Its author",
  "params": {
    "gain": { "type": "float", "default": 0.5, "min": 0, "max": 2, "description": "Gain" }
  },
  "textures": {
    "inputImage": { "optional": "warn" }
  },
  "passes": [
    { "fragment": "dim_it.frag", "inputs": { "inputImage": "inputImage" }, "uniforms": { "TIME": "time" } }
  ]
}
)");
    CHECK(contents_of(files[1]).starts_with("// Imported from Dim It.fs. Credit: Its author\n"));
}

TEST_CASE("importing replaces nothing, and writes nothing if it fails") {
    const LoneShader shader(
        dimmer, {{"out/shader.frag", "mine"}, {"other.fs", std::string(dimmer)}, {"bad.fs", "void main() {"}});
    const auto refused = import_shader(shader.file, shader / "out");
    REQUIRE_FALSE(refused);
    CHECK(refused.diagnostics.back().code == "file-exists");
    CHECK(contents_of(shader / "out/shader.frag") == "mine");
    CHECK_FALSE(exists(shader / "out/shader.json"));

    CHECK_FALSE(import_shader(shader / "bad.fs", shader / "bad"));
    CHECK_FALSE(exists(shader / "bad"));

    const auto first = must(import_shader(shader.file, shader / "both"));
    CHECK(must(import_shader(shader / "other.fs", shader / "both")).size() == 2);
    CHECK_FALSE(import_shader(shader.file, shader / "both"));
    CHECK(import_shader(first.front(), shader / "again").diagnostics.back().code == "not-a-shader");
}

TEST_CASE("a graph can use a lone shader") {
    const Image image = render(R"("textures": { "photo": {} },
        "passes": [{ "use": "dim.fs", "inputs": { "inputImage": "photo" }, "params": { "gain": 1 } }])",
                               {{"dim.fs", std::string(dimmer)}}, with_pattern());
    check_pixels(image, pattern);
}

TEST_CASE("a lone shader is reloaded when it, or the vertex shader beside it, changes") {
    const LoneShader shader("/*{}*/ void main() { gl_FragColor = vec4(0.2); }");
    Renderer renderer = open_renderer(shader.file, {.size = small_size});
    const auto after_writing = [&](const char* name, const char* text) {
        CHECK_FALSE(renderer.pipeline().is_stale());
        shader.write(name, text);
        CHECK(renderer.pipeline().is_stale());
        (void)renderer.pipeline().reload();
        return draw(renderer);
    };
    check_pixels(after_writing("shader.fs", "/*{ \"broken\" }*/"), {0.2F, 0.2F, 0.2F, 0.2F});
    check_pixels(after_writing("shader.fs", "void main() { gl_FragColor = vec4(0.4); }"), {0.4F, 0.4F, 0.4F, 0.4F});
    check_pixels(after_writing("shader.fs", "/*{}*/ void main() { gl_FragColor = vec4(1); }"), {1, 1, 1, 1});
    check_pixels(after_writing("shader.vs", "void main() { isf_vertShaderInit(); gl_Position.x += 4.0; }"),
                 {0, 0, 0, 0});
}

TEST_CASE("a graph is not taken for a shader") {
    CHECK(
        diagnose(
            R"("passes": [{ "name": "renderpass", "fragment": { "source": "void main() { gl_FragColor = vec4(1); }" } }])")
            .empty());
    CHECK(LoneShader("\"version\": 1", {}, "graph.json").problems() ==
          std::vector<std::string>{"graph.json:1 [json-syntax]"});
}

TEST_CASE("any text survives being laid out as JSON") {
    std::mt19937 random(7);
    const std::vector<std::string> pieces{"\"", "\\", "\n", "*/", "//", "{", "é", "\x01", " ", std::string(50, 'a')};
    for (int round = 0; round < 100; ++round) {
        std::string text;
        for (unsigned count = random() % 8; count > 0; --count) text += pieces[random() % pieces.size()];
        Diagnostics diagnostics;
        const std::string written = tree::lay_out(tree::object({{text, tree::list({tree::object({{"a", text}})})}}));
        const Json read = parse_json(std::make_shared<SourceFile>("test", written), diagnostics);
        REQUIRE(read.find(text));
        CHECK(*read.find(text)->get_if<Json::List>()->front().find("a")->get_if<std::string>() == text);
    }
}

}  // namespace weft::test
