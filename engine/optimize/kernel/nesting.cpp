// Each node goes in the innermost scope that holds all its users, but outside the loops that it does not depend on.
#include "optimize/kernel/nesting.h"

#include <algorithm>

#include "base/reversed.h"

namespace weft::ir {
namespace {

/// Enough to make a branch around one worth its while.
constexpr int cost_of_read = 30;

class Nester {
public:
    explicit Nester(const Kernel& kernel) : kernel_(kernel), code_(kernel.code), needed_in_(code_.size()) {}

    Nesting run() {
        const Refs live = live_nodes(kernel_);
        group(live);
        nesting_.before_discard = nesting_.scopes.add({});
        nesting_.after_discard = open(nesting_.before_discard);
        use(kernel_.results.discarded, nesting_.before_discard);
        for (const Color& color : kernel_.results.colors) {
            for (const Ref channel : color) use(channel, nesting_.after_discard);
        }
        for (const Ref ref : reversed(live)) place(ref);

        const auto ids = nesting_.scopes.ids();
        for (const Id<Scope> id : reversed(ids)) {
            Scope& scope = nesting_.scopes[id];
            std::ranges::reverse(scope.statements);
            if (scope.level > 0) nesting_.scopes[scope.parent].cost += scope.cost;
        }
        return std::move(nesting_);
    }

private:
    void group(const Refs& live) {
        std::map<Ref, Ref> latest_branch_on;
        for (const Ref ref : live) {
            const Node& node = code_[ref];
            if (node.op == Op::carried) nesting_.loops[node.index].carried.push_back(ref);
            if (node.op == Op::loop_result) nesting_.loops[code_[node.operands[0]].index].results.push_back(ref);
            if (node.op != Op::select) continue;
            // A select can move up to an earlier one only if its operands are ready there.
            Ref& first = latest_branch_on.try_emplace(node.operands[0], ref).first->second;
            const auto is_ready = [&](Ref operand) { return operand < first || is_leaf(code_[operand].op); };
            if (!std::ranges::all_of(node.operands, is_ready) || code_[first].depth != node.depth) first = ref;
            nesting_.branches[first].selects.push_back(ref);
        }
    }

    Id<Scope> open(Id<Scope> parent, bool is_loop = false) {
        const Scope& outer = nesting_.scopes[parent];
        return nesting_.scopes.add({parent, outer.level + 1, outer.loop_depth + (is_loop ? 1 : 0)});
    }

    Id<Scope> around_both(Id<Scope> a, Id<Scope> b) const {
        while (a != b) {
            Id<Scope>& inner = nesting_.scopes[a].level > nesting_.scopes[b].level ? a : b;
            inner = nesting_.scopes[inner].parent;
        }
        return a;
    }

    void use(Ref ref, Id<Scope> scope) {
        if (is_leaf(code_[ref].op)) return;
        needed_in_[ref] = around_both(needed_in_[ref].value_or(scope), scope);
    }

    /// Gives a statement that computes all those nodes its scope.
    Id<Scope> settle(Ref statement, const Refs& nodes) {
        const Node& node = code_[statement];
        Id<Scope> scope = needed_in_[nodes[0]].value_or(nesting_.before_discard);
        for (const Ref ref : nodes) scope = around_both(scope, needed_in_[ref].value_or(scope));
        while (nesting_.scopes[scope].loop_depth > node.depth) scope = nesting_.scopes[scope].parent;
        // Derivatives need the neighbouring pixels to have come the same way.
        if (takes_derivatives(node.op)) scope = nesting_.before_discard;
        nesting_.scopes[scope].statements.push_back(statement);
        nesting_.scopes[scope].cost += is_read(node.op) || node.op == Op::loop ? cost_of_read : info(node.op).cost;
        return scope;
    }

    void place(Ref ref) {
        const Node& node = code_[ref];
        if (is_leaf(node.op) || node.op == Op::carried || node.op == Op::loop_result) return;
        if (node.op == Op::loop) return place_loop(ref);
        if (node.op == Op::select) return place_branch(ref);
        const Id<Scope> scope = settle(ref, {ref});
        for (const Ref operand : node.operands) use(operand, scope);
    }

    void place_branch(Ref first) {
        const auto found = nesting_.branches.find(first);
        if (found == nesting_.branches.end()) return;
        Branch& branch = found->second;
        const Id<Scope> scope = settle(first, branch.selects);
        branch.yes = open(scope);
        branch.no = open(scope);
        use(code_[first].operands[0], scope);
        for (const Ref select : branch.selects) {
            use(code_[select].operands[1], branch.yes);
            use(code_[select].operands[2], branch.no);
        }
    }

    void place_loop(Ref ref) {
        const Refs& conditions = code_[ref].operands;
        Loop& loop = nesting_.loops[code_[ref].index];
        const Id<Scope> scope = settle(ref, loop.results);
        loop.stretches.push_back(open(scope, true));
        for (std::size_t exit = 0; exit < conditions.size(); ++exit) {
            use(conditions[exit], loop.stretches.back());
            loop.exits.push_back(open(loop.stretches.back()));
            for (const Ref result : loop.results) use(code_[result].operands[exit + 1], loop.exits.back());
            loop.stretches.push_back(open(loop.stretches.back()));
        }
        for (const Ref carried : loop.carried) {
            use(code_[carried].operands[0], scope);
            use(code_.next(carried), loop.stretches.back());
        }
    }

    const Kernel& kernel_;
    const Code& code_;
    IdVector<std::optional<Id<Scope>>, Node> needed_in_;
    Nesting nesting_;
};

}  // namespace

Nesting nest(const Kernel& kernel) { return Nester(kernel).run(); }

}  // namespace weft::ir
