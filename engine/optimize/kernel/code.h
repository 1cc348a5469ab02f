#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <unordered_map>
#include <vector>

#include "base/id.h"
#include "graph/values/formulas.h"
#include "optimize/kernel/error.h"

/// This is the form in which the optimiser works on shaders: scalars, each made once from earlier ones, with no
/// variables, calls or branches.
namespace weft::ir {

struct Node;
using Ref = Id<Node>;
using Refs = std::vector<Ref>;

/// Says whether the driver knows a constant's value when it compiles the author's shader. That matters because it takes
/// short cuts with what it knows: `x * 0.0` is 0 even if `x` is infinite, and `x / 0.0` may be anything.
enum class Provenance : std::uint8_t {
    literal,
    unknown,  ///< It may or may not, as with the counter of a loop that it may unroll.
    uniform
};

struct Node {
    Op op = Op::undefined;
    ScalarType type = ScalarType::float32;
    Refs operands;
    /// A constant has a value, and so does a parameter whose pace is constant.
    double value = 0;
    /// This says which component, input, texture, channel or loop it is, or gives a live parameter's slot.
    std::uint32_t index = 0;
    /// A parameter can change this often.
    Pace pace = Pace::constant;
    /// This keeps parameters apart that have one value but are different uniforms to the driver.
    std::uint32_t identity = 0;
    Provenance provenance = Provenance::literal;
    /// The driver's own value for a constant may be this far from `value`.
    Error error;
    /// The driver must see this operation as the author wrote it, so it is not simplified.
    bool verbatim = false;
    /// It ends a sum or product of four or more plain terms in one expression, which some drivers regroup.
    bool ends_long_run = false;
    /// It is a product that had more than one use before its kernel was pruned.
    bool had_several_uses = false;
    /// It is a filtered read, for which the error budget has paid to be replaced by weights on its texels.
    bool may_weigh_texels = false;
    /// It must be computed inside this many loops.
    int depth = 0;
    Range range;

    Scalar scalar() const { return {value, pace, index}; }
    Estimate estimate() const { return {range, error}; }
    bool operator==(const Node&) const = default;
};

/// Gives the values that an operation can take, however the driver rounds it.
Range range_of(const Node& node, Estimates operands);

/// Code is a list of nodes in which operands come before their users. A node is folded and simplified as it is added,
/// and no two are equal. Nodes that nothing uses stay in the list.
class Code {
public:
    /// With `verbatim`, the nodes that `make` adds are verbatim, and `uniform` never gives a constant. Without
    /// `doubts`, `chosen` changes nothing.
    explicit Code(bool verbatim = false, bool doubts = true) : verbatim_(verbatim), doubts_(doubts) {}

    /// The reference is good until the next node is added.
    const Node& operator[](Ref ref) const { return nodes_[ref]; }
    bool is_verbatim() const { return verbatim_; }
    std::size_t size() const { return nodes_.size(); }

    /// Works out the range and depth of all nodes but leaves, channels and the parts of loops.
    Ref add(Node node);
    Ref make(Op op, ScalarType type, Refs operands);
    /// The result has the type of the last operand.
    Ref make(Op op, Refs operands);

    Ref constant(double value, ScalarType type = ScalarType::float32, Provenance provenance = Provenance::literal,
                 const Error& error = {});
    Ref boolean(bool value) { return constant(value, ScalarType::boolean); }
    Ref undefined(ScalarType type) { return leaf(Op::undefined, type, 0, Range::of_type(type)); }
    Ref leaf(Op op, ScalarType type, std::uint32_t index, const Range& range);
    /// Gives a constant if the number holds still, and else a parameter.
    Ref uniform(const Scalar& scalar, ScalarType type);
    /// Gives a number that reaches the driver as a uniform.
    Ref parameter(const Scalar& scalar, ScalarType type, std::uint32_t identity = 0);
    Ref channel(Ref read, std::uint32_t index, const Range& range);
    /// Gives a value that was picked from several. If it is a literal, the driver may no longer know it.
    Ref chosen(Ref value);

    /// Gives the same float, hidden from the driver's algebra.
    Ref opaque(Ref value);
    /// Gives the same float, such that the driver cannot tell it to be equal to any other, or to its other aliases.
    /// They are numbered from 0.
    Ref alias(Ref value, std::uint32_t number);
    Ref negation(Ref condition) { return make(Op::logical_not, {condition}); }
    Ref select(Ref condition, Ref yes, Ref no) { return make(Op::select, {condition, yes, no}); }
    Ref both(Ref a, Ref b) { return select(a, b, boolean(false)); }
    Ref either(Ref a, Ref b) { return select(a, boolean(true), b); }

    /// Gives the value of a constant that has no error.
    std::optional<double> value_of(Ref ref) const;

    /// Loops are numbered. A `carried` node is its operand in the first round, and what `next` was in the round
    /// before after that. The `loop` node's operands are the conditions on which it ends, in the order that they are
    /// tried. A `loop_result`'s are the loop, then what it is for each of those conditions.
    std::uint32_t new_loop() { return loops_++; }
    void set_next(Ref carried, Ref next) { next_[carried] = next; }
    Ref next(Ref carried) const { return next_.at(carried); }

    /// Gives the cost of the work on uniforms that has been done here, and so is not done for each pixel.
    int folded_cost() const { return folded_cost_; }

private:
    Ref fold(Node node, Estimates operands);
    Ref intern(Node node);

    bool verbatim_;
    bool doubts_;
    IdVector<Node> nodes_;
    std::unordered_multimap<std::size_t, Ref> by_hash_;
    std::map<Ref, Ref> next_;
    std::uint32_t loops_ = 0;
    std::uint32_t uniforms_ = 0;
    int folded_cost_ = 0;
};

/// Gives the nodes that the roots depend on, and the roots, in order.
Refs live_nodes(const Code& code, const Refs& roots);

/// Returns something cheaper that has the node's value. Nothing is reassociated, so results round as the author's did.
std::optional<Ref> simplify(Code& code, const Node& node);

}  // namespace weft::ir
