#include "optimize/cost.h"

#include <algorithm>

namespace weft {
namespace {

/// No plan is counted on to last longer: in a viewer, an edit or a slider soon brings another.
constexpr double longest_life = 1000;
/// How many rounds a loop is taken to make.
constexpr double usual_rounds = 12;
/// Unrolling to this many nodes costs next to nothing, to compile or to run.
constexpr std::size_t short_loop = 160;

}  // namespace

CostModel::CostModel(const OptimizerOptions& options)
    : prices_(options.driver.software ? Prices{30, 100, 7, 15e-12, 30e-6, 20e-3, 60e-6}
                                      : Prices{28, 145, 0.25, 0.5e-12, 9e-6, 7e-3, 20e-6}),
      frames_(std::min(options.expected_frames, longest_life)),
      software_(options.driver.software) {}

double CostModel::work(const ir::Kernel& kernel) const {
    double total = 0;
    for (const ir::Ref ref : live_nodes(kernel)) {
        const ir::Node& node = kernel.code[ref];
        const double once = node.op == ir::Op::parameter ? prices_.uniform : info(node.op).cost;
        total += (is_read(node.op) ? prices_.read : once) * std::pow(usual_rounds, node.depth);
    }
    return total;
}

double CostModel::seconds_saved(double work, double pixels) const {
    return work * prices_.addition_seconds * pixels * frames_;
}

std::size_t CostModel::unroll_limit(double pixels) const {
    // Unrolling saves about a third of a loop's work, and all of that work must be compiled.
    const bool pays = seconds_saved(1.0 / 3, pixels) > seconds_to_compile(1);
    return pays ? 2500 : short_loop;
}

std::size_t CostModel::skippable_unroll_limit(double pixels) const {
    // llvmpipe runs both sides of every branch, but leaves a loop that none of a group of pixels is in.
    return software_ ? short_loop : unroll_limit(pixels);
}

}  // namespace weft
