#include <algorithm>

#include "base/files.h"
#include "plan/lower.h"

namespace weft {
namespace {

enum class Holds {
    straight,
    /// This is transparent black, perhaps with unblended shapes on it. It reads the same either way if they are opaque.
    shapes_on_nothing,
    premultiplied
};

Holds cleared_to(const std::array<Scalar, 4>& color) {
    return std::ranges::count(color, Scalar{0}) == 4 ? Holds::shapes_on_nothing : Holds::straight;
}

/// Returns the image that a pass reads as `source`, if a shader of the library reads it.
std::optional<Id<Version>> library_source(const DrawCall& call) {
    const auto& declared = call.program.back()->samplers;
    const auto sampler = std::ranges::find(declared, "source", &Sampler::name);
    if (sampler == declared.end() || !sampler->at || !is_library_path(sampler->at.file->path())) return std::nullopt;
    const auto bound = std::ranges::find(call.samplers, sampler->driver_name, &SamplerBinding::driver_name);
    return bound == call.samplers.end() ? std::nullopt : std::optional(bound->version);
}

Holds after_drawing(const Render& render, std::size_t location, Holds before, bool multisampled,
                    const IdVector<Holds, Version>& holds) {
    if (render.calls.empty()) return before;
    const BlendMode& mode =
        render.state.each_target.empty() ? render.state.blend : render.state.each_target[location].blend;
    const BlendEquation& blend = mode.color;
    if (!mode.enabled() && render.full_screen) {
        if (const auto source = library_source(render.calls.front())) return holds[*source];
    }
    const bool weighs_by_alpha = blend.op == BlendOp::add && blend != BlendEquation{};
    return before != Holds::straight && (weighs_by_alpha || multisampled) ? Holds::premultiplied : before;
}

}  // namespace

Alpha infer_alpha(const Plan& plan, const std::map<Id<Version>, Alpha>& stated) {
    IdVector<Holds, Version> holds(plan.versions.size());
    const auto set = [&](Id<Version> version, Holds inferred) {
        const auto found = stated.find(version);
        if (found != stated.end())
            inferred = found->second == Alpha::premultiplied ? Holds::premultiplied : Holds::straight;
        holds[version] = inferred;
    };
    for (const Memory& memory : plan.memories) {
        if (const auto* color = std::get_if<std::array<Scalar, 4>>(&memory.initial))
            set(memory.before, cleared_to(*color));
    }
    for (const Step& step : plan.steps) {
        if (const auto* resolve = std::get_if<Resolve>(&step.work)) set(resolve->result, holds[resolve->source]);
        if (std::holds_alternative<Dispatch>(step.work)) {
            for (const Id<Version> written : written_by(step)) set(written, Holds::straight);
        }
        const auto* render = std::get_if<Render>(&step.work);
        if (!render) continue;
        for (const Target& target : render->colors) {
            const Holds before = target.clear  ? cleared_to(*target.clear)
                                 : target.over ? holds[*target.over]
                                               : Holds::straight;
            set(target.result, after_drawing(*render, &target - render->colors.data(), before,
                                             plan.versions[target.result].layout.image().samples > 1, holds));
        }
    }
    return holds[plan.result] == Holds::premultiplied ? Alpha::premultiplied : Alpha::straight;
}

}  // namespace weft
