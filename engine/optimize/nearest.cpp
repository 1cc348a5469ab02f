#include "optimize/nearest.h"

#include <fmt/core.h>

namespace weft {
namespace {

void choose_filters(Workspace& workspace, const Step& step, DrawCall& call, bool speaks) {
    const Fragment* fragment = workspace.fragment_of(call);
    if (!fragment) return;
    for (std::size_t i = 0; i < call.samplers.size(); ++i) {
        auto& [name, version, sampling] = call.samplers[i];
        const ir::Reads& reads = fragment->reads[i];
        if (sampling.filter != Filter::linear || !reads.filtered || is_used_earlier(call, name)) continue;
        if (reads.on_centres) sampling.filter = Filter::nearest;
        if (!speaks) continue;
        const char* verdict = reads.on_centres ? "every read of {} lands on a texel's centre"
                                               : "some reads of {} may fall between texels, so it stays filtered";
        workspace.note("nearest", reads.on_centres, step,
                       fmt::format(fmt::runtime(verdict), workspace.name_of(version)));
    }
}

}  // namespace

void sample_nearest(Workspace& workspace) {
    for (Step& step : workspace.plan.steps) {
        auto* render = std::get_if<Render>(&step.work);
        if (!render) continue;
        for (DrawCall& call : render->calls) choose_filters(workspace, step, call, render->calls.size() == 1);
    }
}

}  // namespace weft
