#include "optimize/kernel/interpret.h"

#include <algorithm>

namespace weft::ir {
namespace {

std::optional<double> run_node(const Code& code, const Node& node, const Source& source, const Values& values) {
    const auto operand = [&](std::size_t i) { return values[node.operands[i]]; };
    switch (info(node.op).kind) {
        case OpKind::leaf: {
            const bool is_known = node.op == Op::constant || (node.op == Op::parameter && node.pace == Pace::constant);
            return is_known || node.op == Op::texture ? node.value : narrow(source(node), node.type);
        }
        case OpKind::channel: return narrow(source(node), node.type);
        case OpKind::read: return 0;
        case OpKind::choice: {
            if (node.op == Op::select) return operand(operand(0) != 0 ? 1 : 2);
            const auto last = static_cast<double>(node.operands.size() - 2);
            return operand(1 + static_cast<std::size_t>(std::clamp(operand(0), 0.0, last)));
        }
        case OpKind::arithmetic: {
            std::array<double, 8> operands{};
            for (std::size_t i = 0; i < node.operands.size(); ++i) operands.at(i) = operand(i);
            return compute(node.op, node.type, code[node.operands[0]].type,
                           std::span(operands).first(node.operands.size()));
        }
        case OpKind::derivative:
        case OpKind::loop: break;
    }
    return std::nullopt;
}

}  // namespace

bool interpret(const Code& code, const Refs& nodes, const Source& source, Values& values, const Nudge& nudge) {
    return std::ranges::all_of(nodes, [&](Ref ref) {
        const auto value = run_node(code, code[ref], source, values);
        values[ref] = value && nudge ? nudge(code[ref], *value) : value.value_or(0);
        return value.has_value();
    });
}

}  // namespace weft::ir
