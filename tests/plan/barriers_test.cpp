#include <doctest/doctest.h>

#include "optimize/optimize.h"
#include "support/compute.h"
#include "support/graphs.h"

namespace weft::test {
namespace {

using BarrierSet = std::set<Barrier>;

const Files& storing_shaders() {
    static const Files files{
        {"store.comp", compute_shader("writeonly uniform image2D result;", "imageStore(result, at, vec4(1));")},
        {"load.comp", compute_shader("layout(rgba8) readonly uniform image2D source; writeonly uniform image2D result;",
                                     "imageStore(result, at, imageLoad(source, at));")},
        {"count.comp",
         compute_shader("buffer Data { uint count; float data[]; };", "data[atomicAdd(count, 1u)] = 1.0;")},
        {"show.frag", fragment_giving("readonly buffer Data { uint count; float data[]; };", "vec4(data[0])")},
        {"place.vert", "#version 330\nin float x; void main() { gl_Position = vec4(x); }"}};
    return files;
}

/// The barriers after each dispatch of the optimised plan.
std::vector<BarrierSet> barriers_in(const std::string& graph, Barrier before) {
    std::vector<BarrierSet> after;
    for (const Step& step : Optimizer().optimize(lowered(graph, storing_shaders()), {}).steps) {
        const auto* dispatch = std::get_if<Dispatch>(&step.work);
        if (!dispatch) continue;
        CHECK(dispatch->before == BarrierSet{before});
        after.push_back(dispatch->after);
    }
    return after;
}

BarrierSet after_store(const std::string& attachment, const std::string& reader) {
    return barriers_in(R"("attachments": {"a": )" + attachment +
                           R"(}, "passes": [{"compute": "store.comp", "images": {"result": "a"}}, )" + reader + "]",
                       Barrier::image_access)
        .at(0);
}

std::vector<BarrierSet> after_count(const std::string& buffer_keys, const std::string& reader) {
    return barriers_in(
        R"("meshes": {"m": {"shape": "quad"}}, "buffers": {"b": {"count": 4, "counted": true, "attributes": {"x": {"type": "float"}})" +
            buffer_keys + R"(}}, "passes": [{"compute": "count.comp", "storage": {"Data": "b"}}, )" + reader + "]",
        Barrier::storage);
}

}  // namespace

TEST_CASE("a stored image has a barrier for each way that it is then used") {
    using enum Barrier;
    const std::string sample = R"({"fragment": "affine.frag", "uniforms": {"gain": 0.5}, "inputs": {"source": "a"}})";
    CHECK(after_store("{}", sample) == BarrierSet{texture_fetch, framebuffer});
    CHECK(after_store(R"({"filter": "mipmap"})", sample) == BarrierSet{texture_fetch, framebuffer, texture_update});
    CHECK(after_store("{}", R"({"compute": "load.comp", "images": {"source": "a", "result": "output"}})") ==
          BarrierSet{image_access, framebuffer});
    const std::string blend = R"({"fragment": "ramp.frag", "blend": "add", "color": "a"}, )";
    CHECK(after_store(R"({"scale": 0.3})", blend + sample) == BarrierSet{framebuffer});
    // Fused, the blend becomes a read.
    CHECK(after_store("{}", blend + sample) == BarrierSet{texture_fetch, framebuffer});
}

TEST_CASE("what is read back, or read by the next frame, has every barrier of its kind") {
    using enum Barrier;
    const BarrierSet all{texture_fetch, image_access, framebuffer, texture_update};
    CHECK(barriers_in(R"("passes": [{"compute": "store.comp", "images": {"result": "output"}}])", image_access).at(0) ==
          all);
    CHECK(after_store("{}", R"({"fragment": "copy.frag", "inputs": {"source": {"from": "a", "previous": true}}})") ==
          all);
    CHECK(after_count(R"(, "persistent": true)", R"({"fragment": "show.frag", "storage": {"Data": "b"}})").at(0) ==
          BarrierSet{storage, vertices, buffer_update});
}

TEST_CASE("a stored buffer has barriers for blocks, vertices and indirect draws") {
    using enum Barrier;
    CHECK(after_count("", R"({"fragment": "show.frag", "storage": {"Data": "b"}})") ==
          std::vector<BarrierSet>{{storage, buffer_update}});
    CHECK(
        after_count(
            "",
            R"({"vertex": "place.vert", "fragment": "fill.frag", "uniforms": {"fill": [1, 1, 1, 1]}, "blend": "add", "draws": [{"mesh": "m", "instances": "b"}]})") ==
        std::vector<BarrierSet>{{storage, vertices, buffer_update}, {command, buffer_update}});
}

TEST_CASE("compute passes are culled and aliased as others are") {
    const Plan plan =
        Optimizer().optimize(lowered(R"("attachments": {"a": {}, "b": {}, "c": {}, "unread": {}}, "passes": [
        {"name": "1", "compute": "store.comp", "images": {"result": "a"}},
        {"name": "unseen", "compute": "load.comp", "images": {"source": "a", "result": "unread"}},
        {"name": "2", "compute": "load.comp", "images": {"source": "a", "result": "b"}},
        {"name": "3", "compute": "load.comp", "images": {"source": "b", "result": "c"}},
        {"name": "4", "compute": "load.comp", "images": {"source": "c", "result": "output"}}])",
                                     storing_shaders()),
                             {});
    CHECK(step_names(plan) == std::vector<std::string>{"1", "2", "3", "4"});
    CHECK(plan.slots.size() == 2);
}

}  // namespace weft::test
