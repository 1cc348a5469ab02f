#include <doctest/doctest.h>

#include "base/files.h"
#include "support/command.h"
#include "support/pixels.h"
#include "support/project.h"

namespace weft::test {
namespace {

/// Writes each JSON or GLSL block of a page to the file that was last named before it, and calls `visit` with that.
void write_listings(const std::string& page, const TempDir& folder,
                    const std::function<void(const std::string&)>& visit) {
    const std::string text = FileReader().bytes(source_dir() / page);
    for (std::size_t fence = text.find("\n```"); fence != std::string::npos;) {
        const std::size_t start = text.find('\n', fence + 1) + 1;
        const std::size_t end = text.find("\n```", start);
        const std::string language = text.substr(fence + 4, start - fence - 5);
        if (language == "json" || language == "glsl") {
            const std::size_t name_end = text.rfind('`', fence);
            const std::size_t name_start = text.rfind('`', name_end - 1) + 1;
            const std::string name = text.substr(name_start, name_end - name_start);
            folder.write(name, text.substr(start, end - start));
            visit(name);
        }
        fence = text.find("\n```", end + 1);
    }
}

double brightness(const Image& image) {
    double sum = 0;
    for (int y = 0; y < image.size.height; ++y) {
        for (int x = 0; x < image.size.width; ++x) sum += image.pixel(x, y)[2];
    }
    return sum;
}

}  // namespace

TEST_CASE("the tutorial's graphs run, and each does what it says") {
    const TempDir folder;
    REQUIRE(run_weft({"new", "rings"}, {folder.path()}).status == 0);
    std::vector<double> stages;
    const auto try_graph = [&] {
        const Settings small{.size = Extent{160, 90}};
        const std::vector<Diagnostic> diagnostics = Pipeline::load(folder / "rings.json", small).diagnostics;
        // A graph may come just before a shader that it needs.
        if (!diagnostics.empty() && diagnostics.front().code == "unreadable-file") return;
        REQUIRE_MESSAGE(diagnostics.empty(), printed(diagnostics));
        stages.push_back(brightness(render_file(folder / "rings.json", small)));
    };
    try_graph();
    write_listings("docs/tutorial.md", folder, [&](const std::string& name) {
        if (name != "blur.frag") try_graph();
    });
    REQUIRE(stages.size() == 4);
    CHECK(stages[1] < stages[0]);
    CHECK(stages[2] > stages[0]);
    CHECK(stages[3] > stages[0]);
}

TEST_CASE("the compute page's graph checks cleanly") {
    const TempDir folder;
    write_listings("docs/compute.md", folder, [](const std::string&) {});
    CHECK(printed(Pipeline::load(folder / "histogram.json").diagnostics).empty());
}

TEST_CASE("the README's graph checks cleanly") {
    const TempDir folder;
    std::filesystem::path graph;
    write_listings("README.md", folder, [&](const std::string& name) {
        if (name.ends_with(".json")) graph = folder / name;
    });
    CHECK(printed(Pipeline::load(graph).diagnostics).empty());
}

}  // namespace weft::test
