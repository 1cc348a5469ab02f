#include "optimize/verify.h"

#include <algorithm>
#include <stdexcept>

#include <fmt/core.h>

#include "optimize/fragment.h"

namespace weft {
namespace {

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

void verify(const Plan& plan, std::string_view after) {
    if (const char* fault = fault_in(plan)) throw std::logic_error(fmt::format("after '{}', {}", after, fault));
}

}  // namespace weft
