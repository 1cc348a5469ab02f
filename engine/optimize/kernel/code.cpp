#include "optimize/kernel/code.h"

#include <algorithm>
#include <bit>

#include "base/limits.h"

namespace weft::ir {
namespace {

std::size_t hash_of(const Node& node) {
    std::uint64_t hash = std::bit_cast<std::uint64_t>(node.value);
    const auto stir = [&](std::uint64_t word) { hash = (hash ^ (hash >> 29) ^ word) * 0x9e3779b97f4a7c15; };
    stir(static_cast<std::uint64_t>(node.op));
    stir(node.index);
    stir(node.identity);
    for (const Ref operand : node.operands) stir(operand.index);
    return hash;
}

/// Tells whether floats hold the true result and every step on the way, so that no driver can round it.
bool is_exact(Op op, std::span<const double> x, double result) {
    const auto fits = [](double value) { return static_cast<float>(value) == value; };
    if (op == Op::add) return result - x[0] == x[1] && result - x[1] == x[0];
    if (op == Op::subtract) return result + x[1] == x[0] && x[0] - result == x[1];
    if (op == Op::divide) return x[0] == 0;
    if (op != Op::multiply && !is_dot(op)) return false;
    double sum = 0;
    for (std::size_t i = 0, count = x.size() / 2; i < count; ++i) {
        sum += x[i] * x[count + i];
        if (!fits(x[i] * x[count + i]) || !fits(sum)) return false;
    }
    return true;
}

/// A driver may add a third term to one of these before it subtracts the other, unless it knows both.
bool cancels_large_terms(Op op, std::span<const double> x, double result) {
    constexpr double large = 256;
    if (op != Op::add && op != Op::subtract) return false;
    return std::min(std::abs(x[0]), std::abs(x[1])) > large * std::max(std::abs(result), 1.0);
}

Provenance combined(Provenance a, Provenance b) {
    if (a == Provenance::uniform || b == Provenance::uniform) return Provenance::uniform;
    return a == Provenance::literal ? b : a;
}

}  // namespace

Range range_of(const Node& node, Estimates operands) {
    const std::size_t half = operands.size() / 2;
    const bool squares = (node.op == Op::multiply || is_dot(node.op)) &&
                         std::ranges::equal(std::span(node.operands).first(half), std::span(node.operands).last(half));
    std::vector<Estimate> known(operands.begin(), operands.end());
    std::vector<Range> ranges;
    for (Estimate& operand : known) {
        if (squares) operand.range = range_of(Op::abs, node.type, std::array{operand.range});
        ranges.push_back(operand.range);
    }
    const Range range = range_of(node.op, node.type, ranges);
    return node.type == ScalarType::float32 ? with_rounding(node.op, known, range) : range;
}

Ref Code::add(Node node) {
    const OpKind kind = info(node.op).kind;
    if (kind == OpKind::leaf || kind == OpKind::loop) return intern(std::move(node));

    std::vector<Estimate> operands;
    operands.reserve(node.operands.size());
    node.depth = 0;
    for (const Ref operand : node.operands) {
        operands.push_back(nodes_[operand].estimate());
        node.depth = std::max(node.depth, nodes_[operand].depth);
    }
    const auto is_constant = [&](Ref operand) { return nodes_[operand].op == Op::constant; };
    if (kind == OpKind::arithmetic && std::ranges::all_of(node.operands, is_constant)) {
        return fold(std::move(node), operands);
    }
    if (const auto simpler = simplify(*this, node)) return *simpler;
    if (kind != OpKind::channel) node.range = range_of(node, operands);
    // A uniform that is hidden from the driver must not become a literal because its value is known.
    const bool hides_uniform = node.op == Op::opaque && !is_constant(node.operands[0]);
    const bool is_settled = node.range.is_point() && !node.verbatim && !hides_uniform &&
                            narrow(node.range.low, node.type) == node.range.low;
    if (!is_settled) return intern(std::move(node));
    // The driver cannot know what a texture holds, but it may see for itself that `x * 0.0` is 0.
    return constant(node.range.low, node.type, kind == OpKind::channel ? Provenance::uniform : Provenance::unknown);
}

Ref Code::fold(Node node, Estimates operands) {
    std::vector<double> values;
    Provenance provenance = Provenance::literal;
    bool operands_are_exact = true;
    for (const Ref operand : node.operands) {
        values.push_back(nodes_[operand].value);
        provenance = combined(provenance, nodes_[operand].provenance);
        operands_are_exact &= nodes_[operand].error.is_zero();
    }
    const auto value = compute(node.op, node.type, nodes_[node.operands[0]].type, values);
    const bool is_ordinary = value && (*value == 0 || std::isnormal(static_cast<float>(*value)));
    const bool jumps = may_jump(node.op, node.type, operands);
    if (is_ordinary && !jumps) {
        const bool may_regroup = provenance != Provenance::literal && cancels_large_terms(node.op, values, *value);
        const bool rounds = node.type == ScalarType::float32 &&
                            (may_regroup || !operands_are_exact || !is_exact(node.op, values, *value));
        const Error error = rounds ? total_error(node.op, operands, Range::exactly(*value)) : Error{};
        if (std::isfinite(error.absolute + error.relative)) {
            if (provenance == Provenance::uniform) folded_cost_ += info(node.op).cost;
            return constant(*value, node.type, provenance, error);
        }
    }
    // Only the driver can tell the result, so the operation stays.
    node.range = is_ordinary && jumps ? range_of(node, operands) : Range::of_type(node.type);
    return intern(std::move(node));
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

Ref Code::make(Op op, ScalarType type, Refs operands) {
    return add({.op = op, .type = type, .operands = std::move(operands), .verbatim = verbatim_});
}

Ref Code::make(Op op, Refs operands) {
    const ScalarType type = nodes_[operands.back()].type;
    return make(op, type, std::move(operands));
}

Ref Code::constant(double value, ScalarType type, Provenance provenance, const Error& error) {
    Node node{.op = Op::constant, .type = type, .value = narrow(value, type), .provenance = provenance};
    const double bound = Estimate{Range::exactly(node.value), error}.bound();
    if (bound > 0) node.error = error;
    node.range = Range::between(node.value - bound, node.value + bound);
    return intern(std::move(node));
}

Ref Code::leaf(Op op, ScalarType type, std::uint32_t index, const Range& range) {
    return intern({.op = op, .type = type, .index = index, .range = range});
}

Ref Code::uniform(const Scalar& scalar, ScalarType type) {
    if (verbatim_) return parameter(scalar, type, ++uniforms_);
    const auto value = static_cast<float>(scalar.value);
    const bool folds = scalar.is_constant() && (value == 0 || std::isnormal(value));
    return folds ? constant(scalar.value, type, Provenance::uniform) : parameter(scalar, type);
}

Ref Code::parameter(const Scalar& scalar, ScalarType type, std::uint32_t identity) {
    const bool is_side = scalar.pace == Pace::with_size && scalar.value == std::floor(scalar.value);
    return intern({.op = Op::parameter,
                   .type = type,
                   .value = scalar.pace <= Pace::with_size ? scalar.value : 0,
                   .index = scalar.slot,
                   .pace = scalar.pace,
                   .identity = identity,
                   .range = is_side ? Range::between(1, limits::side) : Range::of_type(type)});
}

Ref Code::channel(Ref read, std::uint32_t index, const Range& range) {
    return add({.op = Op::channel, .operands = {read}, .index = index, .range = verbatim_ ? Range{} : range});
}

Ref Code::chosen(Ref value) {
    Node node = nodes_[value];
    if (!doubts_ || node.op != Op::constant || node.provenance != Provenance::literal) return value;
    node.provenance = Provenance::unknown;
    return intern(std::move(node));
}

Ref Code::opaque(Ref value) {
    const Op op = nodes_[value].op;
    // A driver may move work on a varying to the vertex shader, and knows how the pixel's place is made.
    const bool is_interpolated = is_varying(op) || op == Op::frag_coord;
    const bool is_hidden = (is_leaf(op) && !is_interpolated) || op == Op::channel || op == Op::opaque;
    return is_hidden ? value : alias(value, 0);
}

Ref Code::alias(Ref value, std::uint32_t number) {
    if (nodes_[value].op == Op::opaque) {
        // Two masks that were the same would cancel.
        number += 1 + nodes_[nodes_[value].operands[1]].identity;
    }
    return make(Op::opaque, ScalarType::float32, {value, parameter({0}, ScalarType::uint32, number)});
}

std::optional<double> Code::value_of(Ref ref) const {
    const Node& node = nodes_[ref];
    return node.op == Op::constant && node.error.is_zero() ? std::optional(node.value) : std::nullopt;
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
