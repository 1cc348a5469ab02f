#include "graph/evaluate/work.h"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "base/limits.h"
#include "graph/codes.h"

namespace weft {

void count_draw_calls(const Graph& graph, const Pass& pass, const Location& blamed, std::int64_t& total) {
    if (!pass.draws) return;
    for (const Ref<Draw>& ref : *pass.draws) {
        const Draw& draw = graph.draws[ref.id];
        std::int64_t parts = 1;
        draw.mesh.for_each([&](const Ref<Model>& model) {
            const Mesh* mesh = draw.broken ? nullptr : graph.meshes[model.id].mesh.get();
            if (mesh) parts = std::max<std::int64_t>(parts, std::ssize(mesh->parts));
        });
        total += parts;
    }
    if (total <= limits::draw_calls) return;
    throw Failure(code::limit, blamed,
                  fmt::format("the graph expands to more than the limit of {} draw calls", limits::draw_calls),
                  "draw the copies of a mesh with \"instances\"");
}

void make_drawn_shapes(Graph& graph, std::int64_t& cells) {
    std::set<Id<Model>> drawn;
    const auto note = [&](const Ref<Model>& ref) {
        if (ref.id.index >= graph.meshes.size()) return;  // The draw is broken, and names no mesh.
        const Model& model = graph.meshes[ref.id];
        if (!model.shape || !drawn.insert(ref.id).second) return;
        cells += model.shape->cells;
        if (cells <= limits::shape_cells) return;
        throw Failure(
            code::limit, model.at,
            fmt::format("the shapes that are drawn have more than the limit of {} cells in all", limits::shape_cells),
            "use fewer \"segments\", or draw one mesh several times");
    };
    for_each<Pass>(graph, [&](const Pass& pass) {
        if (!pass.draws) return;
        for (const Ref<Draw>& ref : *pass.draws) graph.draws[ref.id].mesh.for_each(note);
    });
    for (const Id<Model> id : drawn) {
        Model& model = graph.meshes[id];
        if (model.shape && !model.mesh) model.mesh = std::make_shared<const Mesh>(Mesh{{model.shape->make()}});
    }
}

}  // namespace weft
