#include "runtime/planning.h"

#include <algorithm>

#include <fmt/core.h>

#include "plan/lower.h"
#include "runtime/codes.h"

namespace weft {
namespace {

Scalars param_scalars(const LoadedGraph& loaded, Id<Param> id, Formulas& formulas) {
    Scalars scalars = constants(loaded.params[id]);
    if (!loaded.live_params[id]) return scalars;
    // A switch has few values, so each gets a plan that is folded for it.
    const ParamType type = loaded.graph->params[id].type;
    const bool is_switch = type == ParamType::boolean || type == ParamType::enumeration;
    for (int component = 0; component < std::ssize(scalars); ++component) {
        const Scalar live = formulas.input({Variable::Kind::param, id.index, component});
        scalars[component] = is_switch ? Scalar{formulas.fix(live)} : live;
    }
    return scalars;
}

}  // namespace

Moment Moment::alone(const FrameInputs& now) {
    Moment moment{now, now};
    moment.before.frame.time = now.frame.previous_time.value_or(now.frame.time - now.frame.delta);
    moment.before.frame.index = std::max(now.frame.index, 1) - 1;
    return moment;
}

Evaluated evaluate_graph(const LoadedGraph& loaded, std::optional<Extent> size, const Moment& moment,
                         Expansion expansion, Resources& resources, Diagnostics& diagnostics) {
    const auto formulas = std::make_shared<Formulas>(moment.now, moment.before);
    StructureRequest request{.graph = loaded.graph, .size = size, .expand_all = expansion == Expansion::everything};
    for (const Id<Param> id : loaded.params.ids()) request.params.add(param_scalars(loaded, id, *formulas));
    for (const RootTexture& texture : loaded.textures) request.textures.add(texture.contents);
    return {formulas, evaluate_structure(request, *formulas, resources, diagnostics)};
}

Plan lower_graph(const LoadedGraph& loaded, const Evaluated& evaluated) {
    LowerOptions options{loaded.result, loaded.is_linear(), {}, loaded.hosted};
    for (const RootTexture& texture : loaded.textures) options.texture_paces.add(texture.pace);
    return lower(evaluated.structure, evaluated.formulas, options);
}

void require_memory(const Plan& plan, const Graph& graph, std::uint64_t max_memory) {
    const std::uint64_t bytes = attachment_bytes(plan);
    if (bytes <= max_memory) return;
    const auto held_bytes = [&](Id<Version> id) { return plan.slot_of[id] ? plan.versions[id].layout.bytes() : 0; };
    const Version& largest = plan.versions[std::ranges::max(plan.versions.ids(), {}, held_bytes)];
    const auto declared = graph.attachments.find(largest.name);
    constexpr double gibibyte = 1 << 30;
    throw Failure(
        code::limit, declared ? graph.attachments[*declared].at : graph.at,
        fmt::format("the attachments need {:.3g} GiB, past the limit of {:.3g} GiB; the largest is '{}'",
                    static_cast<double>(bytes) / gibibyte, static_cast<double>(max_memory) / gibibyte, largest.name),
        "use smaller sizes or formats, or raise the limit with --max-memory");
}

}  // namespace weft
