// Each node goes in the innermost region that holds all its users.
#include "optimize/kernel/nesting.h"

#include <algorithm>

#include "base/reversed.h"

namespace weft::ir {
namespace {

/// This is enough to make a branch around one worth its while.
constexpr int cost_of_read = 30;

class Nester {
public:
    explicit Nester(const Kernel& kernel) : kernel_(kernel), code_(kernel.code), needed_in_(code_.size()) {}

    Nesting run() {
        const Refs live = live_nodes(kernel_);
        group(live);
        nesting_.before_discard = nesting_.regions.add({});
        nesting_.after_discard = open(nesting_.before_discard);
        use(kernel_.results.discarded, nesting_.before_discard);
        for (const Color& color : kernel_.results.colors) {
            for (const Ref channel : color) use(channel, nesting_.after_discard);
        }
        for (const Ref ref : reversed(live)) place(ref);

        const auto ids = nesting_.regions.ids();
        for (const Id<Region> id : reversed(ids)) {
            Region& region = nesting_.regions[id];
            std::ranges::reverse(region.statements);
            if (region.level > 0) nesting_.regions[region.parent].cost += region.cost;
        }
        return std::move(nesting_);
    }

private:
    void group(const Refs& live) {
        std::map<Ref, Ref> latest_branch_on;
        for (const Ref ref : live) {
            const Node& node = code_[ref];
            if (node.op != Op::select) continue;
            // A select can move up to an earlier one only if its operands are ready there.
            Ref& first = latest_branch_on.try_emplace(node.operands[0], ref).first->second;
            const auto is_ready = [&](Ref operand) { return operand < first || is_leaf(code_[operand].op); };
            if (!std::ranges::all_of(node.operands, is_ready)) first = ref;
            nesting_.branches[first].selects.push_back(ref);
        }
    }

    Id<Region> open(Id<Region> parent) { return nesting_.regions.add({parent, nesting_.regions[parent].level + 1}); }

    Id<Region> around_both(Id<Region> a, Id<Region> b) const {
        while (a != b) {
            Id<Region>& inner = nesting_.regions[a].level > nesting_.regions[b].level ? a : b;
            inner = nesting_.regions[inner].parent;
        }
        return a;
    }

    void use(Ref ref, Id<Region> region) {
        if (is_leaf(code_[ref].op)) return;
        needed_in_[ref] = around_both(needed_in_[ref].value_or(region), region);
    }

    /// Gives a statement that computes all those nodes its region.
    Id<Region> settle(Ref statement, const Refs& nodes) {
        const Node& node = code_[statement];
        Id<Region> region = needed_in_[nodes[0]].value_or(nesting_.before_discard);
        for (const Ref ref : nodes) region = around_both(region, needed_in_[ref].value_or(region));
        // Derivatives need the neighbouring pixels to have come the same way.
        if (takes_derivatives(node.op)) region = nesting_.before_discard;
        nesting_.regions[region].statements.push_back(statement);
        nesting_.regions[region].cost += is_read(node.op) ? cost_of_read : info(node.op).cost;
        return region;
    }

    void place(Ref ref) {
        const Node& node = code_[ref];
        if (is_leaf(node.op)) return;
        if (node.op == Op::select) return place_branch(ref);
        const Id<Region> region = settle(ref, {ref});
        for (const Ref operand : node.operands) use(operand, region);
    }

    void place_branch(Ref first) {
        const auto found = nesting_.branches.find(first);
        if (found == nesting_.branches.end()) return;
        Branch& branch = found->second;
        const Id<Region> region = settle(first, branch.selects);
        branch.yes = open(region);
        branch.no = open(region);
        use(code_[first].operands[0], region);
        for (const Ref select : branch.selects) {
            use(code_[select].operands[1], branch.yes);
            use(code_[select].operands[2], branch.no);
        }
    }

    const Kernel& kernel_;
    const Code& code_;
    IdVector<std::optional<Id<Region>>, Node> needed_in_;
    Nesting nesting_;
};

}  // namespace

Nesting nest(const Kernel& kernel) { return Nester(kernel).run(); }

}  // namespace weft::ir
