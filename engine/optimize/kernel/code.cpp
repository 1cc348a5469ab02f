#include "optimize/kernel/code.h"

#include <algorithm>
#include <bit>

#include "optimize/kernel/simplify.h"

namespace weft::ir {
namespace {

std::size_t hash_of(const Node& node) {
    std::uint64_t hash = std::bit_cast<std::uint64_t>(node.value);
    const auto stir = [&](std::uint64_t word) { hash = (hash ^ (hash >> 29) ^ word) * 0x9e3779b97f4a7c15; };
    stir(static_cast<std::uint64_t>(node.op));
    stir(node.index);
    for (const Ref operand : node.operands) stir(operand.index);
    return hash;
}

bool is_part_of_loop(Op op) { return op >= Op::carried; }

}  // namespace

Ref Code::add(Node node) {
    if (is_leaf(node.op) || is_part_of_loop(node.op)) return intern(std::move(node));
    if (const auto known = folded(node)) return *known;

    std::vector<Range> ranges;
    ranges.reserve(node.operands.size());
    node.depth = 0;
    for (const Ref operand : node.operands) {
        ranges.push_back(nodes_[operand].range);
        node.depth = std::max(node.depth, nodes_[operand].depth);
    }
    if (const auto simpler = simplify(*this, node)) return *simpler;
    if (node.op != Op::channel) node.range = range_of(node.op, node.type, ranges);
    if (!node.range.is_point()) return intern(std::move(node));
    folded_cost_ += info(node.op).cost;
    return constant(node.range.low, node.type, true);
}

std::optional<Ref> Code::folded(const Node& node) {
    if (node.op >= Op::select) return std::nullopt;
    std::array<double, 8> values{};
    bool held = false;
    for (std::size_t i = 0; i < node.operands.size(); ++i) {
        const Node& operand = nodes_[node.operands[i]];
        if (operand.op != Op::constant) return std::nullopt;
        values.at(i) = operand.value;
        held |= operand.held;
    }
    const ScalarType from = nodes_[node.operands[0]].type;
    const auto value = fold(node.op, node.type, from, std::span(values).first(node.operands.size()));
    if (value && held) folded_cost_ += info(node.op).cost;
    if (value) return constant(*value, node.type, held);
    // What the driver makes of it cannot be told from the ranges either.
    return intern({.op = node.op, .type = node.type, .operands = node.operands, .range = Range::of_type(node.type)});
}

Ref Code::intern(Node node) {
    const std::size_t hash = hash_of(node);
    for (auto [same, end] = by_hash_.equal_range(hash); same != end; ++same) {
        if (nodes_[same->second] == node) return same->second;
    }
    const Ref ref = nodes_.add(std::move(node));
    by_hash_.emplace(hash, ref);
    return ref;
}

Ref Code::make(Op op, Refs operands) {
    const ScalarType type = nodes_[operands.back()].type;
    return make(op, type, std::move(operands));
}

Ref Code::constant(double value, ScalarType type, bool held) {
    value = narrow(value, type);
    return intern({.op = Op::constant, .type = type, .value = value, .held = held, .range = Range::exactly(value)});
}

Ref Code::leaf(Op op, ScalarType type, std::uint32_t index, const Range& range) {
    return intern({.op = op, .type = type, .index = index, .range = range});
}

Ref Code::uniform(const Scalar& scalar, ScalarType type) {
    if (scalar.is_constant() && std::isfinite(static_cast<float>(scalar.value))) {
        return constant(scalar.value, type, true);
    }
    return intern({.op = Op::parameter,
                   .type = type,
                   .value = scalar.is_constant() ? scalar.value : 0,
                   .index = scalar.slot,
                   .pace = scalar.pace,
                   .range = Range::of_type(type)});
}

Ref Code::channel(Ref read, std::uint32_t index, const Range& range) {
    return add({.op = Op::channel, .operands = {read}, .index = index, .range = range});
}

std::optional<double> Code::value_of(Ref ref) const {
    const Node& node = nodes_[ref];
    return node.op == Op::constant ? std::optional(node.value) : std::nullopt;
}

Refs live_nodes(const Code& code, const Refs& roots) {
    IdVector<bool, Node> seen(code.size());
    Refs live;
    const auto visit = [&](Ref ref) {
        if (!seen[ref]) live.push_back(ref);
        seen[ref] = true;
    };
    for (const Ref root : roots) visit(root);
    for (std::size_t done = 0; done < live.size();) {
        const Ref ref = live[done++];
        for (const Ref operand : code[ref].operands) visit(operand);
        if (code[ref].op == Op::carried) visit(code.next(ref));
    }
    std::ranges::sort(live);
    return live;
}

}  // namespace weft::ir
