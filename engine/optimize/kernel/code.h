#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <unordered_map>
#include <vector>

#include "base/id.h"
#include "graph/formulas.h"
#include "optimize/kernel/op.h"
#include "optimize/kernel/range.h"

/// The form in which the optimiser works on shaders: scalars, each made once from earlier ones, with no variables,
/// calls or branches.
namespace weft::ir {

struct Node;
using Ref = Id<Node>;
using Refs = std::vector<Ref>;

struct Node {
    Op op = Op::undefined;
    ScalarType type = ScalarType::float32;
    Refs operands;
    double value = 0;  ///< Of a constant or parameter.
    /// Which component, input, texture, channel or loop it is, or a live parameter's slot.
    std::uint32_t index = 0;
    Pace pace = Pace::constant;  ///< Of a parameter.
    /// A constant that the driver did not see as one in the author's shader: it comes from a uniform.
    bool held = false;
    /// How many loops it must be computed inside.
    int depth = 0;
    Range range;

    Scalar scalar() const { return {value, pace, index}; }
    bool operator==(const Node&) const = default;
};

/// A list of nodes in which operands come before their users. A node is folded and simplified as it is added, by
/// rules that keep its value, and no two are equal. Nodes that nothing uses stay in the list.
class Code {
public:
    /// The reference is good until the next node is added.
    const Node& operator[](Ref ref) const { return nodes_[ref]; }
    std::size_t size() const { return nodes_.size(); }

    /// Works out the range and depth of all but leaves, channels and the parts of loops.
    Ref add(Node node);
    Ref make(Op op, ScalarType type, Refs operands) { return add({op, type, std::move(operands)}); }
    /// Of the type of its last operand.
    Ref make(Op op, Refs operands);

    Ref constant(double value, ScalarType type = ScalarType::float32, bool held = false);
    Ref boolean(bool value) { return constant(value, ScalarType::boolean); }
    Ref undefined(ScalarType type) { return leaf(Op::undefined, type, 0, Range::of_type(type)); }
    Ref leaf(Op op, ScalarType type, std::uint32_t index, const Range& range);
    /// A held constant if it can be one, or else a parameter.
    Ref uniform(const Scalar& scalar, ScalarType type);
    Ref channel(Ref read, std::uint32_t index, const Range& range);

    Ref negation(Ref condition) { return make(Op::logical_not, {condition}); }
    Ref select(Ref condition, Ref yes, Ref no) { return make(Op::select, {condition, yes, no}); }
    Ref both(Ref a, Ref b) { return select(a, b, boolean(false)); }
    Ref either(Ref a, Ref b) { return select(a, boolean(true), b); }

    std::optional<double> value_of(Ref ref) const;

    /// Loops are numbered. A `carried` node is its operand in the first round, and what `next` was in the round
    /// before after that. The `loop` node's operands are the conditions on which it ends, in the order that they are
    /// tried. A `loop_result`'s are the loop, then what it is for each of those conditions.
    std::uint32_t new_loop() { return loops_++; }
    void set_next(Ref carried, Ref next) { next_[carried] = next; }
    Ref next(Ref carried) const { return next_.at(carried); }

    /// The cost of the work on uniforms that has been done here, and so not for each pixel.
    int folded_cost() const { return folded_cost_; }

private:
    std::optional<Ref> folded(const Node& node);
    Ref intern(Node node);

    IdVector<Node> nodes_;
    std::unordered_multimap<std::size_t, Ref> by_hash_;
    std::map<Ref, Ref> next_;
    std::uint32_t loops_ = 0;
    int folded_cost_ = 0;
};

/// The nodes that those depend on, and themselves, in order.
Refs live_nodes(const Code& code, const Refs& roots);

}  // namespace weft::ir
