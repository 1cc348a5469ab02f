#include <fmt/format.h>

#include "optimize/kernel/kernel.h"

namespace weft::ir {
namespace {

std::string constant_text(const Node& node) {
    const std::string value =
        node.type == ScalarType::float32 ? fmt::to_string(static_cast<float>(node.value)) : fmt::to_string(node.value);
    return fmt::format("{}{}{}", node.provenance == Provenance::uniform ? "uniform " : "",
                       node.error.is_zero() ? "" : "about ", value);
}

/// Leaves are spelt out where they are used. The other nodes have numbers.
std::optional<std::string> leaf_text(const Kernel& kernel, const Node& node) {
    switch (node.op) {
        case Op::constant: return constant_text(node);
        case Op::undefined: return "undefined";
        case Op::parameter:
            return node.pace == Pace::constant ? "parameter " + constant_text(node)
                                               : fmt::format("live {}", node.index);
        case Op::texcoord: return fmt::format("v_texcoord.{}", "xy"[node.index]);
        case Op::frag_coord: return fmt::format("gl_FragCoord.{}", "xy"[node.index]);
        case Op::input: return kernel.inputs[node.index].glsl;
        case Op::texture: return fmt::format("texture {}", node.index);
        default: return std::nullopt;
    }
}

std::string range_text(const Node& node) {
    if (node.range == Range::of_type(node.type)) return "";
    return fmt::format("  ; {:.6g} to {:.6g}{}", node.range.low, node.range.high,
                       node.range.may_be_nan ? ", or NaN" : "");
}

}  // namespace

std::string to_text(const Kernel& kernel) {
    const Code& code = kernel.code;
    const Refs live = live_nodes(kernel);
    IdVector<std::string, Node> names(code.size());
    int numbered = 0;
    for (const Ref ref : live) {
        const auto leaf = leaf_text(kernel, code[ref]);
        names[ref] = leaf ? *leaf : fmt::format("%{}", numbered++);
    }
    const auto list = [&](std::span<const Ref> refs) {
        std::string text;
        for (const Ref ref : refs) text += (text.empty() ? "" : ", ") + names[ref];
        return text;
    };

    std::string text;
    for (const Ref ref : live) {
        const Node& node = code[ref];
        if (is_leaf(node.op)) continue;
        text += fmt::format("{} = {} {}", names[ref], info(node.op).name, list(node.operands));
        if (node.op == Op::channel) text += fmt::format(".{}", "rgba"[node.index]);
        if (node.op == Op::carried) text += ", then " + names[code.next(ref)];
        text += range_text(node) + '\n';
    }
    if (code.value_of(kernel.results.discarded) != 0) text += "discard if " + names[kernel.results.discarded] + '\n';
    for (std::size_t location = 0; location < kernel.results.colors.size(); ++location) {
        text += fmt::format("color {} = {}\n", location, list(kernel.results.colors[location]));
    }
    return text;
}

}  // namespace weft::ir
