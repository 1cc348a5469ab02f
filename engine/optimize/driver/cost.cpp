#include "optimize/driver/cost.h"

#include <algorithm>

namespace weft {
namespace {

/// This is a few seconds of video, or the time between two edits in the viewer.
constexpr double frames_in_life = 300;
/// A loop is taken to make this many rounds.
constexpr double usual_rounds = 12;
/// Unrolling to this many nodes costs next to nothing, to compile or to run.
constexpr std::size_t short_loop = 160;

}  // namespace

double CostModel::work(const ir::Kernel& kernel, std::span<const SamplerBinding> samplers) const {
    const auto price_of = [&](const ir::Node& node) -> double {
        if (node.op == ir::Op::parameter) return prices_.uniform_load;
        if (!is_read(node.op)) return info(node.op).cost;
        const bool filters = !samplers.empty() && node.op != ir::Op::fetch &&
                             samplers[texture_of(kernel.code, node)].sampling.filter != Filter::nearest;
        return filters ? prices_.filtered_read : prices_.nearest_read;
    };
    double total = 0;
    for (const ir::Ref ref : live_nodes(kernel)) {
        total += price_of(kernel.code[ref]) * std::pow(usual_rounds, kernel.code[ref].depth);
    }
    return total;
}

double CostModel::seconds_saved(double work, double pixels) const {
    return work * prices_.addition * pixels * frames_in_life;
}

bool CostModel::repays_unrolling(std::size_t nodes, double pixels) const {
    // Unrolling saves about a third of a loop's work, and all of that work must be compiled.
    return nodes <= short_loop || seconds_saved(1.0 / 3, pixels) > seconds_to_compile(1);
}

std::size_t CostModel::skippable_unroll_limit() const { return prices_.runs_both_branches ? short_loop : unroll_limit; }

}  // namespace weft
