#include "optimize/hoist.h"

#include <algorithm>

namespace weft {
namespace {

using ir::Op;

constexpr int most_operands = 8;

/// Takes an Op, then its operands, and works in floats as the shader would have.
constexpr Function shader_arithmetic{"shader arithmetic", 1 + most_operands, 1, [](const double* in, double* out) {
                                         std::array<float, most_operands> operands{};
                                         std::copy_n(in + 1, most_operands, operands.begin());
                                         out[0] = info(static_cast<Op>(in[0])).fold(operands.data());
                                     }};

bool is_same_on_processor(const ir::Code& code, const ir::Node& node) {
    if (node.type != ScalarType::float32) return false;
    if (node.op == Op::convert) return code[node.operands[0]].op == Op::parameter;
    // What these make of a negative number, or a half, is up to the driver.
    if (node.op == Op::pow || node.op == Op::log || node.op == Op::log2) return code[node.operands[0]].range.low > 0;
    return node.op != Op::round && info(node.op).fold != nullptr;
}

class Hoister {
public:
    Hoister(const ir::Kernel& kernel, const CostModel& cost, Formulas& formulas)
        : code_(kernel.code), formulas_(formulas), work_(code_.size()), scalars_(code_.size()) {
        // On a GPU a uniform is all but free, and so is an operation or two.
        const double least_work = std::max(1.5 * cost.uniform(), 4.0);
        for (const ir::Ref ref : live_nodes(kernel)) {
            const ir::Node& node = code_[ref];
            if (node.op == Op::constant) work_[ref] = 0;
            if (node.op == Op::parameter) work_[ref] = cost.uniform();
            if (is_leaf(node.op) || !is_same_on_processor(code_, node)) continue;
            double work = info(node.op).cost;
            for (const ir::Ref operand : node.operands) work += work_[operand].value_or(ir::infinity);
            if (std::isinf(work)) continue;
            work_[ref] = std::min(work, 2 * least_work);
            scalars_[ref] = record(node);
            if (work >= least_work && !scalars_[ref].is_constant()) hoisted_[&node] = scalars_[ref];
        }
    }

    /// The live number to put in the place of each node that is worth it.
    const std::map<const ir::Node*, Scalar>& hoisted() const { return hoisted_; }

private:
    Scalar scalar_of(ir::Ref ref) const { return is_leaf(code_[ref].op) ? code_[ref].scalar() : scalars_[ref]; }

    Scalar record(const ir::Node& node) {
        if (node.op == Op::convert) return scalar_of(node.operands[0]);
        Scalars arguments{Scalar{static_cast<double>(node.op)}};
        for (const ir::Ref operand : node.operands) arguments.push_back(scalar_of(operand));
        arguments.resize(shader_arithmetic.arguments);
        return formulas_.apply(shader_arithmetic, arguments).front();
    }

    const ir::Code& code_;
    Formulas& formulas_;
    /// That of computing a node, if nothing that it depends on differs between pixels.
    IdVector<std::optional<double>, ir::Node> work_;
    IdVector<Scalar, ir::Node> scalars_;
    std::map<const ir::Node*, Scalar> hoisted_;
};

void hoist(Fragment& fragment, const CostModel& cost, Formulas& formulas) {
    const Hoister hoister(fragment.kernel, cost, formulas);
    if (hoister.hoisted().empty()) return;
    fragment.saving += cost.work(fragment.kernel);
    rebuild(fragment.kernel, [&](ir::Code& code, const ir::Node& node) -> std::optional<ir::Ref> {
        const auto found = hoister.hoisted().find(&node);
        if (found == hoister.hoisted().end()) return std::nullopt;
        const Scalar& live = found->second;
        return code.add({.op = Op::parameter, .index = live.slot, .pace = live.pace, .range = node.range});
    });
    fragment.saving -= cost.work(fragment.kernel);
}

}  // namespace

void hoist_uniform_work(Workspace& workspace) {
    // Below this the processor, which does one number at a time, would be no quicker than the shader.
    constexpr double fewest_pixels = 4096;
    if (!workspace.plan.formulas || workspace.plan.formulas->pace() == Pace::constant) return;
    const auto formulas = std::make_shared<Formulas>(*workspace.plan.formulas);
    for (const Step& step : workspace.plan.steps) {
        const auto* render = std::get_if<Render>(&step.work);
        if (!render || workspace.pixels_of(*render) < fewest_pixels) continue;
        for (const DrawCall& call : render->calls) {
            Fragment* fragment = workspace.fragment_of(call);
            if (fragment && fragment->form != Form::written) hoist(*fragment, workspace.cost, *formulas);
        }
    }
    workspace.plan.formulas = formulas;
}

}  // namespace weft
