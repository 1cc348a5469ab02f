// A loop is unrolled if that ends soon enough. If not, its body is run once more, on `carried` nodes.
#include <algorithm>

#include "optimize/lift/interpreter.h"

namespace weft::ir {
namespace {

/// Past this many rounds that may each be the last, a real loop skips more than unrolling saves.
constexpr int most_uncertain_rounds = 9;

}  // namespace

struct Interpreter::Exit {
    State state;
    bool returns = false;
};

struct Interpreter::KeptLoop {
    Node node;    ///< This is the `loop` node, as yet without its conditions.
    State start;  ///< Each round starts in this state.
    std::vector<Exit> exits;
};

void Interpreter::run_loop(Frame& frame, std::size_t header, const State& entry, Arrivals& arrivals) {
    const Word label = frame.routine.blocks[header].label;
    const std::size_t skipped = evaluation_.skipped;
    const std::size_t unrolled = evaluation_.rounds_unrolled;
    if (!too_long_to_unroll_.contains(label) && unroll(frame, header, entry, arrivals)) return;
    too_long_to_unroll_.insert(label);
    evaluation_.skipped = skipped;
    evaluation_.rounds_unrolled = unrolled;
    keep_loop(frame, header, entry, arrivals);
}

Interpreter::Arrivals Interpreter::run_round(Frame& frame, std::size_t header, State state) {
    const Block& block = frame.routine.blocks[header];
    Arrivals arrivals;
    run_block(frame, block, std::move(state), arrivals);
    run_blocks(frame, arrivals, header + 1, listing_.place(block.after_loop));
    return arrivals;
}

bool Interpreter::unroll(Frame& frame, std::size_t header, State state, Arrivals& arrivals) {
    const std::size_t first_node = code_.size();
    const std::size_t limit = state.path.empty() ? environment_.unroll_limit : environment_.skippable_unroll_limit;
    const std::size_t decisions = uniform_decisions_;
    Arrivals exits;
    int uncertain_rounds = 0;
    std::size_t rounds = 0;
    while (true) {
        Arrivals round = run_round(frame, header, std::move(state));
        auto again = round.extract(header);
        for (auto& [place, states] : round) std::ranges::move(states, std::back_inserter(exits[place]));
        if (!again) break;
        if (!round.empty() && (++uncertain_rounds > most_uncertain_rounds || code_.is_verbatim())) return false;
        if (++rounds > environment_.round_limit || code_.size() - first_node > limit) return false;
        state = join(code_, std::move(again.mapped()));
    }
    evaluation_.unrolled_any = true;
    if (uniform_decisions_ != decisions) evaluation_.rounds_unrolled += rounds;
    for (auto& [place, states] : exits) std::ranges::move(states, std::back_inserter(arrivals[place]));
    return true;
}

/// Supposes that no variable changes from round to round, and runs the body again for as long as that proves wrong.
Interpreter::KeptLoop Interpreter::find_carried(Frame& frame, std::size_t header, const State& entry) {
    std::set<std::size_t> changing;
    while (true) {
        KeptLoop loop{{.op = Op::loop, .index = code_.new_loop(), .depth = loop_depth_ - 1}, {entry.memory}};
        for (const std::size_t slot : changing) {
            const ScalarType type = code_[entry.memory[slot]].type;
            loop.start.memory[slot] = code_.add({.op = Op::carried,
                                                 .type = type,
                                                 .operands = {entry.memory[slot]},
                                                 .value = static_cast<double>(slot),
                                                 .index = loop.node.index,
                                                 .depth = loop_depth_,
                                                 .range = Range::of_type(type)});
        }
        Arrivals round = run_round(frame, header, loop.start);
        auto again = round.extract(header);
        const Refs next = again ? join(code_, std::move(again.mapped())).memory : loop.start.memory;
        const std::size_t known = changing.size();
        for (std::size_t slot = 0; slot < next.size(); ++slot) {
            if (next[slot] != loop.start.memory[slot]) changing.insert(slot);
        }
        if (changing.size() != known) continue;

        for (const std::size_t slot : changing) code_.set_next(loop.start.memory[slot], next[slot]);
        for (auto& [place, states] : round) {
            for (State& state : states) loop.exits.push_back({std::move(state), place == frame.routine.blocks.size()});
        }
        std::ranges::sort(loop.exits, {}, [](const Exit& exit) { return exit.state.departure; });
        return loop;
    }
}

void Interpreter::keep_loop(Frame& frame, std::size_t header, const State& entry, Arrivals& arrivals) {
    const std::size_t end = listing_.place(frame.routine.blocks[header].after_loop);
    const Ref off_path = code_.negation(conjunction(code_, entry.path));
    const auto outer_end = std::exchange(frame.kept_loop_end, end);
    ++loop_depth_;
    KeptLoop loop = find_carried(frame, header, entry);
    --loop_depth_;
    frame.kept_loop_end = outer_end;
    if (loop.exits.empty()) throw Unsupported("it has a loop that never ends");

    // The branch around the loop may become a select. A pixel that would not have come here must not stay for ever.
    const Ref stray = code_.either(off_path, loop.start.discarded());
    const bool guarded = code_.value_of(stray) != 0;
    if (guarded) loop.node.operands.push_back(stray);
    for (const Exit& exit : loop.exits) loop.node.operands.push_back(conjunction(code_, exit.state.path));
    const Ref node = code_.add(loop.node);

    const auto result = [&](Ref for_strays, const std::function<Ref(const Exit&)>& at_exit) {
        const Ref first = at_exit(loop.exits[0]);
        const ScalarType type = code_[first].type;
        const bool agree = std::ranges::all_of(loop.exits, [&](const Exit& exit) { return at_exit(exit) == first; });
        if (agree && code_[first].depth <= loop_depth_) return first;
        Node value{Op::loop_result, type, {node}};
        value.depth = loop_depth_;
        value.range = Range::of_type(type);
        if (guarded) value.operands.push_back(for_strays);
        for (const Exit& exit : loop.exits) value.operands.push_back(at_exit(exit));
        return code_.add(std::move(value));
    };
    State after = entry;
    for (std::size_t slot = 0; slot < after.memory.size(); ++slot) {
        after.memory[slot] = result(loop.start.memory[slot], [&](const Exit& exit) { return exit.state.memory[slot]; });
    }
    const Ref returns = result(code_.boolean(false), [&](const Exit& exit) { return code_.boolean(exit.returns); });
    for (const Ref outcome : {returns, code_.negation(returns)}) {
        if (code_.value_of(outcome) == 0) continue;
        State way = after;
        if (!code_.value_of(outcome)) way.path.push_back(outcome);
        arrive(outcome == returns ? frame.routine.blocks.size() : end, std::move(way), arrivals);
    }
}

}  // namespace weft::ir
