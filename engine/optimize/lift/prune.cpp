#include "optimize/lift/prune.h"

#include <algorithm>

namespace weft::ir {
namespace {

/// Gives the value of each node that the uniforms settle beyond doubt.
IdVector<std::optional<double>, Node> find_settled(const Kernel& kernel) {
    Code folded;
    IdVector<std::optional<Ref>, Node> copies(kernel.code.size());
    IdVector<std::optional<double>, Node> values(kernel.code.size());
    for (const Ref ref : live_nodes(kernel)) {
        Node node = kernel.code[ref];
        const OpKind kind = info(node.op).kind;
        const bool is_pure = node.op == Op::constant || kind == OpKind::arithmetic || kind == OpKind::choice;
        if (node.op == Op::parameter) {
            copies[ref] = folded.uniform(node.scalar(), node.type);
        } else if (is_pure) {
            for (Ref& operand : node.operands)
                operand = copies[operand].value_or(folded.undefined(kernel.code[operand].type));
            node.verbatim = false;
            copies[ref] = folded.add(std::move(node));
        }
        if (copies[ref]) values[ref] = folded.value_of(*copies[ref]);
    }
    return values;
}

}  // namespace

void prune_branches(Kernel& kernel) {
    const auto settled = find_settled(kernel);
    const auto is_plain = [&](Ref ref) {
        return kernel.code[ref].op == Op::constant || kernel.code[ref].op == Op::parameter;
    };
    // The identities of the author's uniforms are below this.
    auto identity = static_cast<std::uint32_t>(kernel.code.size());
    rebuild(kernel, [&](Code& code, const Node& node, const Refs& operands) -> std::optional<Ref> {
        if (node.op != Op::select || !settled[node.operands[0]]) return std::nullopt;
        // A choice between two numbers costs next to nothing, and the driver has short cuts of its own for it.
        if (node.type != ScalarType::boolean && is_plain(node.operands[1]) && is_plain(node.operands[2]))
            return std::nullopt;
        const Ref taken = operands[settled[node.operands[0]] != 0 ? 1 : 2];
        if (node.type == ScalarType::boolean) return taken;
        if (code[taken].op == Op::constant && code[taken].error.same_bits) {
            return code.parameter({code[taken].value}, node.type, ++identity);
        }
        return node.type == ScalarType::float32 ? code.opaque(taken) : taken;
    });
}

}  // namespace weft::ir
