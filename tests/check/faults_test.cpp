#include <new>
#include <stdexcept>

#include <doctest/doctest.h>

#include "base/diagnostics.h"
#include "support/pixels.h"

/// The codes that no graph's own text can give.
namespace weft::test {
namespace {

constexpr std::string_view copy_graph = R"("size": [2, 2], "textures": { "photo": { "optional": true } },
    "passes": [{ "fragment": "copy.frag", "inputs": { "source": "photo" } }])";

std::string codes_of(const std::vector<Diagnostic>& diagnostics) {
    std::string codes;
    for (const Diagnostic& diagnostic : diagnostics) codes += (codes.empty() ? "" : " ") + diagnostic.code;
    return codes;
}

TEST_CASE("an exception at the edge of the API becomes a diagnostic") {
    CHECK(codes_of(guarded([](Diagnostics&) { throw std::bad_alloc(); }).diagnostics) == "out-of-memory");
    CHECK(codes_of(guarded([](Diagnostics&) { throw std::logic_error("slip"); }).diagnostics) == "internal");
}

TEST_CASE("a graph saved as UTF-16 is told from one with bad syntax") {
    CHECK(codes_of(diagnose(std::string_view("\xFF\xFE{\0}\0", 6))) == "wrong-encoding");
}

TEST_CASE("settings and presets are checked against the graph") {
    Settings settings;
    settings.attachment = "glow";
    CHECK(codes_of(diagnose(copy_graph, {}, settings)) == "bad-setting");

    const GraphFolder folder(copy_graph);
    Pipeline pipeline = must(Pipeline::load(folder.graph()));
    CHECK(codes_of(pipeline.load_preset(folder.graph()).diagnostics) == "not-a-preset");
    const auto unversioned = folder.write("look.json", R"({ "params": {} })");
    CHECK(codes_of(pipeline.load_preset(unversioned).diagnostics) == "bad-preset");
}

TEST_CASE("a host's texture and framebuffer must exist") {
    const GraphFolder folder(copy_graph);
    Renderer renderer = open_renderer(folder.graph());
    must(renderer.render({}));
    CHECK(codes_of(renderer.present({.size = {2, 2}}).diagnostics) == "bad-destination");

    const Status given = renderer.pipeline().set_texture("photo", HostTexture{9999});
    CHECK(codes_of(given ? renderer.render({}).diagnostics : given.diagnostics) == "bad-host-texture");
}

}  // namespace
}  // namespace weft::test
