#include "optimize/print.h"

#include <fmt/format.h>

#include "optimize/fragment.h"
#include "optimize/kernel/printer.h"

namespace weft {
namespace {

std::string version_list(const Plan& plan, const std::vector<Id<Version>>& versions) {
    std::vector<std::string> names;
    names.reserve(versions.size());
    for (const Id<Version> id : versions) names.push_back(fmt::format("{}#{}", plan.versions[id].name, id.index));
    return fmt::format("{}", fmt::join(names, ", "));
}

std::string_view status_of(const Fragment& fragment) {
    if (fragment.is_installed) return "runs in place of the author's shader";
    switch (fragment.rewrite) {
        case Rewrite::specialised: return "may run, specialised";
        case Rewrite::verbatim: return "may be fused, verbatim";
        case Rewrite::none: break;
    }
    return "describes the author's shader";
}

std::string kernel_text(const Plan& plan, const DrawCall& call) {
    std::string text = fmt::format("  kernel that {}\n", status_of(*call.fragment));
    for (std::size_t i = 0; i < call.fragment->reads().size(); ++i) {
        const ir::Reads& reads = call.fragment->reads()[i];
        const char* how = !reads.any         ? "not read"
                          : reads.own_pixel  ? "read under the pixel"
                          : reads.on_centres ? "read on texel centres"
                                             : "read anywhere";
        text += fmt::format("    texture {} = {}, {}\n", i, version_list(plan, {call.samplers[i].version}), how);
    }
    for (const char c : to_text(call.fragment->kernel())) {
        if (text.back() == '\n') text += "    ";
        text += c;
    }
    return text;
}

}  // namespace

std::string to_text(const Plan& plan) {
    std::string text;
    for (const Step& step : plan.steps) {
        std::vector<std::string_view> names;
        names.reserve(step.passes.size());
        for (const Id<PassLabel> pass : step.passes) names.emplace_back(plan.passes[pass].name);
        text += fmt::format("step {}: {} -> {}\n", fmt::join(names, " + "), version_list(plan, read_by(step)),
                            version_list(plan, written_by(step)));
        const auto* render = std::get_if<Render>(&step.work);
        if (!render) continue;
        for (const DrawCall& call : render->calls) {
            if (call.fragment) text += kernel_text(plan, call);
        }
    }
    return text;
}

}  // namespace weft
