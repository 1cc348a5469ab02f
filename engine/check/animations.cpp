#include <algorithm>

#include <fmt/core.h>

#include "assets/mesh/animation.h"
#include "base/spelling.h"
#include "check/codes.h"
#include "check/rules.h"

namespace weft::rules {
namespace {

void check_animation_name(const Model& model, const AnimationName& wanted, Diagnostics& diagnostics) {
    const std::size_t count = model.mesh->rig ? model.mesh->rig->animations.size() : 0;
    std::vector<std::string> names;
    for (std::size_t i = 0; i < count; ++i) {
        if (const std::string& name = model.mesh->rig->animations[i].name; !name.empty()) names.push_back(name);
    }
    const auto index = wanted.index ? literal(wanted.index) : std::nullopt;
    // Index 0 and a param ask for whatever the mesh has, so that one graph can serve still and animated models.
    if (wanted.index ? !index || index->front() < std::max(static_cast<double>(count), 1.0)
                     : std::ranges::count(names, wanted.name) > 0) {
        return;
    }
    std::string hint = fmt::format("it has {}, counted from 0", count);
    if (count == 0) hint = "it has no animations: remove \"animation\", or export them with the model";
    if (!index && !names.empty()) hint = suggestion(wanted.name, names);
    diagnostics.report(code::unknown_animation, wanted.at,
                       fmt::format("the mesh '{}' has no animation {}", model.name,
                                   index ? fmt::format("{}", index->front()) : "'" + wanted.name + "'"),
                       std::move(hint));
}

}  // namespace

void check_animation(const Graph& graph, const Draw& draw, Diagnostics& diagnostics) {
    if (!draw.animation || !is_sound(draw, {"mesh", "animation"})) return;
    for_each_way(draw.mesh, {}, [&](const Case& chosen, const Ref<Model>& mesh) {
        const Model& model = graph.meshes[mesh.id];
        if (!model.mesh) return;
        for_each_way(draw.animation->name, chosen,
                     [&](const Case&, const AnimationName& name) { check_animation_name(model, name, diagnostics); });
    });
}

}  // namespace weft::rules
