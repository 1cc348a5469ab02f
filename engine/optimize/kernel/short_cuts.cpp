#include <algorithm>

#include "optimize/kernel/error_analysis.h"

namespace weft::ir {
namespace {

bool invites_short_cut(const Code& code, const Node& user, std::size_t operand) {
    const double value = code[user.operands[operand]].value;
    const auto is_constant = [&](Ref ref) { return code[ref].op == Op::constant; };
    const auto is_finite = [&](Ref ref) { return code[ref].range.is_finite(); };
    // The lifter has left this for the driver to compute, and its compiler's arithmetic is not its shaders'.
    if (info(user.op).kind == OpKind::arithmetic && std::ranges::all_of(user.operands, is_constant)) return true;
    if (user.op == Op::pow) {
        return operand == 1 && 2 * value == std::round(2 * value) && !code[user.operands[0]].range.within(0, infinity);
    }
    const bool multiplies = user.op == Op::multiply || user.op == Op::fma || user.op == Op::mix || is_dot(user.op);
    if (user.op == Op::divide) return value == 0 && !user.range.is_finite();
    const bool cancels = value == 0 || (user.op == Op::mix && operand == 2 && value == 1);
    return multiplies && cancels && !std::ranges::all_of(user.operands, is_finite);
}

}  // namespace

std::set<Ref> constants_with_short_cuts(const Kernel& kernel) {
    std::set<Ref> found;
    for (const Ref ref : live_nodes(kernel)) {
        const Node& user = kernel.code[ref];
        for (std::size_t i = 0; i < user.operands.size(); ++i) {
            const Ref operand = user.operands[i];
            if (kernel.code[operand].op == Op::constant && invites_short_cut(kernel.code, user, i))
                found.insert(operand);
        }
    }
    return found;
}

}  // namespace weft::ir
