#include "optimize/ties.h"

#include <algorithm>
#include <set>

#include "base/reversed.h"
#include "optimize/gain.h"

namespace weft {
namespace {

using ir::Op;

bool is_round(double value) {
    // Short decimals, and fractions with small denominators.
    return std::ranges::any_of(std::array{1000.0, 256.0, 252.0}, [&](double denominator) {
        return std::abs(value * denominator - std::round(value * denominator)) <=
               0x1p-22 * std::abs(value * denominator);
    });
}

bool is_compound(Op op) { return op == Op::mix || op == Op::fma || (op >= Op::dot2 && op <= Op::dot4); }
bool multiplies(Op op) { return op == Op::multiply || op == Op::divide || is_compound(op); }
bool adds(Op op) { return op == Op::add || op == Op::subtract || is_compound(op); }

/// The held constants in runs of products, or of sums, of what was read from textures.
std::set<const ir::Node*> find_tie_breakers(const ir::Kernel& kernel) {
    const ir::Code& code = kernel.code;
    IdVector<bool, ir::Node> from_texture(code.size());
    std::set<const ir::Node*> found;
    const auto take_constants = [&](const ir::Node& user) {
        for (const ir::Ref operand : user.operands) {
            const ir::Node& node = code[operand];
            if (node.held && node.type == ScalarType::float32 && is_round(node.value)) found.insert(&node);
        }
    };
    for (const ir::Ref ref : live_nodes(kernel)) {
        const ir::Node& node = code[ref];
        from_texture[ref] = node.op == Op::channel;
        for (const ir::Ref operand : node.operands) {
            if (!from_texture[operand]) continue;
            from_texture[ref] = true;
            const Op inner = code[operand].op;
            const bool in_run = (multiplies(node.op) && multiplies(inner)) || (adds(node.op) && adds(inner));
            if (in_run || node.op == Op::mix) take_constants(node);
            if (in_run) take_constants(code[operand]);
        }
    }
    return found;
}

/// How far apart a format's values are, near 1.
double spacing_of(Format format) {
    const int bits = info(format).bits[0];
    if (info(format).encoding != Encoding::floating) return 1.0 / ((1 << bits) - 1);
    return bits == 32 ? 0 : std::ldexp(1.0, 5 - bits);
}

}  // namespace

void guard_ties(Workspace& workspace) {
    const Gains gains = find_gains(workspace);
    double error_so_far = 0;
    for (const Step& step : reversed(workspace.plan.steps)) {
        const auto* render = std::get_if<Render>(&step.work);
        if (!render) continue;
        double error = 0;
        for (const Target& target : render->colors) {
            const double spacing = spacing_of(workspace.layout_of(target.result).format);
            if (spacing > 0) error += spacing * gains[target.result];
        }
        for (const DrawCall& call : render->calls) {
            Fragment* fragment = workspace.fragment_of(call);
            const auto breakers = fragment ? find_tie_breakers(fragment->kernel) : std::set<const ir::Node*>{};
            if (breakers.empty()) continue;
            if (error_so_far + error <= error_allowed) {
                error_so_far += error;
                continue;
            }
            fragment->saving -= workspace.cost.uniform() * static_cast<double>(breakers.size());
            rebuild(fragment->kernel, [&](ir::Code& code, const ir::Node& node) -> std::optional<ir::Ref> {
                if (!breakers.contains(&node)) return std::nullopt;
                return code.add({.op = Op::parameter, .value = node.value, .range = node.range});
            });
        }
    }
}

}  // namespace weft
