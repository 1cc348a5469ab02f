#include "optimize/gain.h"

#include "base/reversed.h"
#include "optimize/kernel/slope.h"

namespace weft {
namespace {

/// The steepest part of the sRGB curve.
constexpr double srgb_slope = 12.92;

struct BlendSlopes {
    double source = 0;
    double destination = 0;
};

/// Every factor is taken to be from 0 to 1, as it is for integer formats.
BlendSlopes slopes_of(const BlendEquation& equation) {
    using enum BlendFactor;
    if (equation.op == BlendOp::min || equation.op == BlendOp::max) return {1, 1};
    BlendSlopes slopes{equation.src == zero ? 0.0 : 1.0, equation.dst == zero ? 0.0 : 1.0};
    for (const BlendFactor factor : {equation.src, equation.dst}) {
        const auto is = [&](BlendFactor plain) {
            return factor == plain || static_cast<int>(factor) == static_cast<int>(plain) + 1;
        };
        if (is(src_color) || is(src_alpha)) ++slopes.source;
        if (is(dst_color) || is(dst_alpha)) ++slopes.destination;
    }
    return slopes;
}

BlendSlopes slopes_of(const Render& render, Format format) {
    const BlendMode& blend = render.state.blend;
    if (!blend.enabled()) return {1, 1};
    const BlendSlopes color = slopes_of(blend.color);
    const BlendSlopes alpha = slopes_of(blend.alpha);
    const auto only_adds = [](const BlendEquation& equation) {
        return std::max(equation.src, equation.dst) <= BlendFactor::one;
    };
    // A float can be any size, but a blend seldom multiplies by more than this.
    const double size =
        info(format).encoding == Encoding::floating && !(only_adds(blend.color) && only_adds(blend.alpha)) ? 16 : 1;
    BlendSlopes slopes{size * std::max(color.source, alpha.source),
                       size * std::max({color.destination, alpha.destination, 1.0})};
    // Draws can cover a pixel any number of times.
    if (!render.full_screen) slopes = {ir::infinity, slopes.destination > 1 ? ir::infinity : 1};
    return slopes;
}

void add_gains(Workspace& workspace, const Render& render, Gains& gains) {
    double of_outputs = 0;
    for (const Target& target : render.colors) {
        const Format format = workspace.layout_of(target.result).format;
        const double gain = gains[target.result] * (info(format).encoding == Encoding::srgb ? srgb_slope : 1);
        if (gain == 0) continue;
        const BlendSlopes slopes = slopes_of(render, format);
        of_outputs += gain * std::max(slopes.source, 1.0);
        if (target.over) gains[*target.over] += gain * slopes.destination;
    }
    for (const DrawCall& call : render.calls) {
        const Fragment* fragment = workspace.fragment_of(call);
        for (std::uint32_t i = 0; i < call.samplers.size(); ++i) {
            const SamplerBinding& sampler = call.samplers[i];
            if (!workspace.is_written(sampler.version)) continue;
            const bool known = fragment && !is_used_earlier(call, sampler.driver_name);
            const double slope = known ? slope_of(fragment->kernel, i) : ir::infinity;
            if (slope != 0) gains[sampler.version] += std::isfinite(slope) ? slope * of_outputs : ir::infinity;
        }
    }
}

}  // namespace

Gains find_gains(Workspace& workspace) {
    const Plan& plan = workspace.plan;
    Gains gains(plan.versions.size());
    for (const Id<Version> version : plan.inspected) gains[version] = 1;
    gains[plan.result] = plan.linear ? srgb_slope : 1;
    for (const Memory& memory : plan.memories) gains[memory.after] = ir::infinity;
    for (const Step& step : reversed(plan.steps)) {
        if (const auto* resolve = std::get_if<Resolve>(&step.work)) {
            gains[resolve->source] += gains[resolve->result];
        } else if (std::holds_alternative<Dispatch>(step.work)) {
            for (const Id<Version> version : read_by(step)) gains[version] = ir::infinity;
        } else {
            add_gains(workspace, std::get<Render>(step.work), gains);
        }
    }
    return gains;
}

}  // namespace weft
