#include "viewer/model/diagram.h"

#include <algorithm>
#include <random>

#include <doctest/doctest.h>

#include "support/pixels.h"
#include "viewer/model/geometry.h"

namespace weft::test {
namespace {

using viewer::Diagram;

TEST_CASE("the diagram has every pass as written, and says which were fused and culled") {
    const GraphFolder folder(R"("size": [256, 256], "attachments": {"a": {}, "unused": {}}, "passes": [
        {"name": "first", "fragment": "ramp.frag", "color": "a"},
        {"name": "idle", "fragment": "ramp.frag", "color": "unused"},
        {"name": "last", "fragment": "affine.frag", "inputs": {"source": "a"}, "uniforms": {"gain": 0.5}}])");
    Renderer renderer = open_renderer(folder.graph(), {}, {.reuse = false});
    draw(renderer);
    const Diagram diagram = viewer::make_diagram(must(renderer.plan_as_written()), renderer.plan());
    REQUIRE(diagram.nodes.size() == 3);
    CHECK(diagram.nodes[0].fate == Diagram::Fate::fused);
    CHECK(diagram.nodes[1].fate == Diagram::Fate::culled);
    CHECK(diagram.nodes[2].title == "last");
    CHECK(diagram.nodes[2].step == diagram.nodes[0].step);
    CHECK_FALSE(diagram.nodes[2].decisions.empty());
    REQUIRE(diagram.edges.size() == 1);
    CHECK(diagram.edges[0].version == diagram.nodes[0].versions.at(0));
}

PlanSummary random_summary(std::mt19937& random) {
    PlanSummary plan;
    plan.versions.resize(3, {.origin = PlanSummary::Version::Origin::texture});
    for (std::size_t pass = 0; pass < 20; ++pass) {
        PlanSummary::Step step{.passes = {"pass"}, .pass_ids = {pass}};
        for (auto reads = random() % 3; reads > 0; --reads) step.reads.push_back(random() % plan.versions.size());
        for (auto writes = 1 + random() % 3; writes > 0; --writes) {
            step.writes.push_back(plan.versions.size());
            plan.versions.emplace_back();
        }
        plan.steps.push_back(step);
    }
    return plan;
}

TEST_CASE("no nodes overlap, and edges run rightwards and clear of them") {
    std::mt19937 random(11);
    for (int round = 0; round < 30; ++round) {
        const PlanSummary plan = random_summary(random);
        const Diagram diagram = viewer::make_diagram(plan, plan);
        const auto nodes_over = [&](const viewer::Rect& rect) {
            return std::ranges::count_if(diagram.nodes,
                                         [&](const Diagram::Node& node) { return node.box.overlaps(rect); });
        };
        for (const Diagram::Node& node : diagram.nodes) REQUIRE(nodes_over(node.box) == 1);
        for (const Diagram::Edge& edge : diagram.edges) {
            for (std::size_t i = 0; i + 1 < edge.path.size(); ++i) {
                const viewer::Point from = edge.path[i];
                const viewer::Point to = edge.path[i + 1];
                REQUIRE(from.x < to.x);
                REQUIRE(nodes_over({{from.x, std::min(from.y, to.y)}, {to.x - from.x, std::abs(to.y - from.y)}}) == 0);
            }
        }
    }
}

TEST_CASE("zooming keeps the pixel under the pointer, and zooming out fits again") {
    const viewer::Rect area{{100, 0}, {400, 400}};
    const Extent image{200, 100};
    const viewer::Point pointer{151, 121};
    viewer::Framing framing;
    CHECK_FALSE(viewer::pixel_at({151, 99}, framing.place(area, image), image));
    for (int notch = 0; notch < 30; ++notch) {
        REQUIRE(viewer::pixel_at(pointer, framing.place(area, image), image) == std::array{25, 89});
        framing.zoom_by(1.3, pointer, area, image);
    }
    framing.zoom_by(1e-9, pointer, area, image);
    CHECK(framing.place(area, image).corner == viewer::Point{100, 100});
}

TEST_CASE("a window that would not fit the screen keeps its shape") {
    CHECK(viewer::fitted_to_screen({900, 600}, {1000, 600}) == Extent{900, 600});
    CHECK(viewer::fitted_to_screen({4000, 2000}, {1000, 1000}) == Extent{900, 450});
}

}  // namespace
}  // namespace weft::test
