#include <algorithm>
#include <map>
#include <set>

#include "optimize/lift/obstacles.h"
#include "optimize/passes/fusable.h"
#include "optimize/tile/stage.h"

namespace weft {
namespace {

using ir::Op;

constexpr auto unrolling_may_round = "it may round otherwise if its loop is unrolled";

/// A verbatim kernel does not know its uniforms, so it cannot tell where it reads. The specialised one has found that.
void carry_over_reads(ir::Kernel& kernel, const std::vector<ir::Reads>& reads,
                      const std::vector<ir::ChannelRanges>& ranges, bool per_pixel) {
    rebuild(kernel, [&](ir::Code& code, const ir::Node& node, const ir::Refs&) -> std::optional<ir::Ref> {
        if (node.op != Op::channel) return std::nullopt;
        const std::uint32_t texture = texture_of(kernel.code, node);
        if (!reads[texture].any) {
            const ir::Range& range = ranges[texture].at(node.index);
            return code.parameter({std::clamp(0.0, range.low, range.high)}, node.type);
        }
        if (!per_pixel || !reads[texture].own_pixel || reads[texture].differentiated) return std::nullopt;
        return code.channel(read_under_pixel(code, texture), node.index, {});
    });
}

/// An unfiltered tap gets the same texel however its coordinates round, so they need not be the author's.
void respell_taps(ir::Kernel& kernel, const std::vector<SamplerBinding>& samplers) {
    std::map<const ir::Node*, ir::Tap> taps;
    for (const auto& [read, tap] : find_footprint(kernel).taps) {
        const ir::Node& node = kernel.code[read];
        const bool is_unfiltered = samplers[texture_of(kernel.code, node)].sampling.filter == Filter::nearest;
        if (is_unfiltered && !tap.is_clamped && tap.scale == 1) taps[&node] = tap;
    }
    const Extent size = kernel.raster.target;
    rebuild(kernel, [&](ir::Code& code, const ir::Node& node, const ir::Refs& operands) -> std::optional<ir::Ref> {
        const auto tap = taps.find(&node);
        if (tap == taps.end()) return std::nullopt;
        const auto along = [&](std::uint32_t axis, double side) {
            const ir::Ref own = code.leaf(Op::frag_coord, ScalarType::float32, axis, ir::Range::between(0, side));
            const ir::Ref moved = code.make(Op::add, {own, code.constant(tap->second.offset.at(axis))});
            return code.make(Op::multiply, {moved, code.parameter({1 / side}, ScalarType::float32)});
        };
        return code.make(Op::sample, {operands[0], along(0, size.width), along(1, size.height)});
    });
}

/// Makes each constant a plain literal, so that those of one value are one node.
void forget_doubts(ir::Kernel& kernel) {
    rebuild(kernel, [](ir::Code& code, const ir::Node& node, const ir::Refs&) -> std::optional<ir::Ref> {
        if (node.op != Op::constant) return std::nullopt;
        return code.constant(node.value, node.type, ir::Provenance::literal, node.error);
    });
}

/// Gives those of a verbatim kernel's results that something uses.
ir::Refs results_in_use(const ir::Kernel& verbatim, const Fragment& specialised) {
    ir::Refs used{verbatim.results.discarded};
    for (std::size_t location = 0; location < verbatim.results.colors.size(); ++location) {
        for (std::size_t i = 0; i < 4; ++i) {
            if (!specialised.unread_channels.contains({location, i}))
                used.push_back(verbatim.results.colors[location].at(i));
        }
    }
    return used;
}

/// Imitating a store uses a result several times, and a driver regroups a sum by how many uses it has.
void use_results_once(ir::Kernel& kernel) {
    for (ir::Color& color : kernel.results.colors) {
        for (std::uint32_t i = 0; i < color.size(); ++i) {
            if (!is_leaf(kernel.code[color.at(i)].op)) color.at(i) = kernel.code.alias(color.at(i), i);
        }
    }
}

}  // namespace

std::optional<std::string> make_verbatim(Workspace& workspace, const Step& step, const DrawCall& call) {
    Fragment& fragment = *call.fragment;
    const auto& render = std::get<Render>(step.work);
    ir::Lifted lifted;
    bool has_long_loop = false;
    try {
        lifted = workspace.lift(render, call, ir::Lifting::verbatim);
        // Only a tile gains enough to repay the longer code.
        has_long_loop =
            has_op(lifted.kernel.code, live_nodes(lifted.kernel), Op::loop) && may_leave_raster(workspace, step);
        if (has_long_loop) lifted = workspace.lift(render, call, ir::Lifting::verbatim_unrolled);
    } catch (const ir::Unsupported& why) {
        return why.what();
    }
    if (!lifted.obstacle.empty()) return lifted.obstacle;
    // Which products a driver merges into sums depends on the branches between them.
    if (lifted.pruned_floats && workspace.driver.merges_products()) {
        return "the driver may round it otherwise without its idle branches";
    }
    if (lifted.plain_triangle != fragment.plain_triangle) return "it needs more from its vertex stage than v_texcoord";

    std::vector<ir::ChannelRanges> ranges;
    ranges.reserve(call.samplers.size());
    for (const SamplerBinding& sampler : call.samplers) ranges.push_back(workspace.ranges[sampler.version]);
    carry_over_reads(lifted.kernel, fragment.reads(), ranges, workspace.per_pixel_fragment(step) != nullptr);
    if (may_leave_raster(workspace, step)) respell_taps(lifted.kernel, call.samplers);
    if (has_long_loop) {
        if (depends_on_unrolling(lifted.kernel)) return unrolling_may_round;
        forget_doubts(lifted.kernel);
    }
    const ir::Refs used = results_in_use(lifted.kernel, fragment);
    if (std::string why = find_regrouping(lifted.kernel, used, {}); !why.empty()) {
        // Weighted sums are known to keep their bits only where each product is rounded by itself.
        const std::set<ir::Ref> sums = find_weighted_sums(lifted.kernel);
        if (!find_regrouping(lifted.kernel, used, sums).empty() || workspace.driver.merges_products()) return why;
        use_results_once(lifted.kernel);
    }
    if (has_long_loop && workspace.driver.merges_products()) return unrolling_may_round;
    // The channels that the shader leaves unset are ones that nothing reads.
    for (ir::Color& color : lifted.kernel.results.colors) {
        for (ir::Ref& channel : color) {
            if (lifted.kernel.code[channel].op == Op::undefined) channel = lifted.kernel.code.constant(0);
        }
    }
    fragment.set_kernel(std::move(lifted.kernel));
    fragment.rewrite = Rewrite::verbatim;
    fragment.has_long_loop = has_long_loop;
    fragment.saving = workspace.cost.prices().runs_both_branches ? fragment.work_skipped : 0;
    fragment.source_of_saving = "its uniforms settle which branches it takes";
    return std::nullopt;
}

}  // namespace weft
