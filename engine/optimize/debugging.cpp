#include "optimize/debugging.h"

#include <algorithm>
#include <stdexcept>

#include <fmt/core.h>
#include <fmt/format.h>

#include "optimize/fragment.h"
#include "optimize/kernel/kernel.h"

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

/// Each of these gives the first fault that it finds, or null.
const char* fault_in(const ir::Kernel& kernel, const ir::Refs& live) {
    for (const ir::Ref ref : live) {
        const ir::Node& node = kernel.code[ref];
        if (std::ranges::any_of(node.operands, [&](ir::Ref operand) { return operand >= ref; })) {
            return "a node comes before its operand";
        }
        if (node.op == ir::Op::texture && node.index >= kernel.textures.size()) return "a kernel reads no texture";
        if (node.op == ir::Op::input && node.index >= kernel.inputs.size()) return "a kernel reads no input";
        if (!(node.range.low <= node.range.high)) return "a node has an empty range";
    }
    return nullptr;
}

const char* fault_in(const Plan& plan, const Render& render, const DrawCall& call) {
    if (call.program.back()->glsl.text().empty()) return "a call has no shader to run";
    if (!call.fragment) return nullptr;
    const ir::Kernel& kernel = call.fragment->kernel();
    if (kernel.results.colors.size() < render.colors.size()) return "a kernel has too few outputs";
    if (kernel.textures.size() > call.samplers.size()) return "a kernel has more textures than its call";
    for (std::size_t i = 0; i < kernel.textures.size(); ++i) {
        if (call.fragment->reads()[i].any &&
            kernel.textures[i] != plan.versions[call.samplers[i].version].layout.image()) {
            return "a kernel's texture is not the one that its call binds";
        }
    }
    return fault_in(kernel, call.fragment->live_nodes());
}

const char* fault_in(const Plan& plan) {
    IdVector<bool, Version> exists;
    for (const Version& version : plan.versions) exists.add(!std::holds_alternative<Version::Written>(version.origin));
    const auto all_exist = [&](const std::vector<Id<Version>>& versions) {
        return std::ranges::all_of(versions, [&](Id<Version> version) -> bool { return exists[version]; });
    };
    for (const Step& step : plan.steps) {
        if (!all_exist(read_by(step))) return "a version is read before it is written";
        for (const Id<Version> version : written_by(step)) {
            if (exists[version]) return "a version is written twice";
            exists[version] = true;
        }
        const auto* render = std::get_if<Render>(&step.work);
        if (!render) continue;
        if (render->full_screen && render->calls.size() != 1) return "a full-screen step has not one call";
        for (const DrawCall& call : render->calls) {
            if (const char* fault = fault_in(plan, *render, call)) return fault;
        }
    }
    return all_exist(roots_of(plan)) ? nullptr : "a result is never written";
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

void verify(const Plan& plan, std::string_view after) {
    if (const char* fault = fault_in(plan)) throw std::logic_error(fmt::format("after '{}', {}", after, fault));
}

}  // namespace weft
