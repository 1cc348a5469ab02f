#include "optimize/kernel/kernel.h"

namespace weft::ir {

Refs live_nodes(const Kernel& kernel) {
    Refs roots{kernel.results.discarded};
    for (const Color& color : kernel.results.colors) roots.insert(roots.end(), color.begin(), color.end());
    return live_nodes(kernel.code, roots);
}

std::uint32_t texture_of(const Code& code, const Node& read_or_channel) {
    const Node& operand = code[read_or_channel.operands[0]];
    return is_read(operand.op) ? texture_of(code, operand) : operand.index;
}

Results copy_into(Code& code, const Kernel& kernel, const Replacement& replacement) {
    const Refs live = live_nodes(kernel);
    IdVector<Ref, Node> copies(kernel.code.size());
    std::map<std::uint32_t, std::uint32_t> loops;
    for (const Ref ref : live) {
        if (const auto replaced = replacement(kernel.code[ref])) {
            copies[ref] = *replaced;
            continue;
        }
        Node node = kernel.code[ref];
        for (Ref& operand : node.operands) operand = copies[operand];
        if (node.op == Op::carried || node.op == Op::loop) {
            node.index = loops.try_emplace(node.index, code.new_loop()).first->second;
        }
        copies[ref] = code.add(std::move(node));
    }
    for (const Ref ref : live) {
        if (kernel.code[ref].op == Op::carried) code.set_next(copies[ref], copies[kernel.code.next(ref)]);
    }

    Results results = kernel.results;
    results.discarded = copies[results.discarded];
    for (Color& color : results.colors) {
        for (Ref& channel : color) channel = copies[channel];
    }
    return results;
}

void rebuild(Kernel& kernel, const std::function<std::optional<Ref>(Code&, const Node&)>& replacement) {
    Code code;
    kernel.results = copy_into(code, kernel, [&](const Node& node) { return replacement(code, node); });
    kernel.code = std::move(code);
}

}  // namespace weft::ir
