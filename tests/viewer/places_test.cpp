#include "viewer/model/places.h"

#include <doctest/doctest.h>

#include "support/temp_dir.h"

namespace weft::test {
namespace {

TEST_CASE("the examples are found beside an installed program, and beside a built one") {
    const TempDir root;
    root.write("usr/share/weft/graphs/examples/b.json", "// note\n{\"description\": \"Bee\"}");
    root.write("usr/share/weft/graphs/examples/a.json", "broken");
    root.write("checkout/graphs/examples/c.json", "{}");
    const auto installed = viewer::find_examples(root / "usr/bin/weft");
    REQUIRE(installed.size() == 2);
    CHECK(installed[1].description == "Bee");
    CHECK(viewer::find_examples(root / "checkout/build/weft").at(0).graph.filename() == "c.json");
    CHECK(viewer::find_examples(root / "elsewhere/bin/weft").empty());
}

TEST_CASE("a dropped file is known by its contents") {
    const TempDir folder;
    const auto kind = [&](std::string_view contents) { return viewer::kind_of_file(folder.write("file", contents)); };
    CHECK(kind(R"({"version": 1, "params": {}})") == viewer::FileKind::preset);
    CHECK(kind(R"({"version": 1, "params": {}, "passes": []})") == viewer::FileKind::graph);
    CHECK(kind("void main() {}") == viewer::FileKind::graph);
    CHECK(kind(std::string_view("\0\0\0 ftyp", 8)) == viewer::FileKind::texture);
}

TEST_CASE("a preset's name cannot reach another kind of file") {
    const TempDir folder;
    const viewer::PresetFolder shelf(folder.path(), "radar");
    CHECK(shelf.file("../radar") == folder / "radar...-radar.preset.json");
    for (const char* name : {"radar.json", "radar.preset.json", "radar.calm.preset.json", "other.calm.preset.json"})
        folder.write(name, "");
    CHECK(shelf.names() == std::vector<std::string>{"calm"});
}

}  // namespace
}  // namespace weft::test
