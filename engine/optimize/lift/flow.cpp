// Calls and branches. Blocks run in their listed order, each once, for all the ways that lead to it joined.
#include "optimize/lift/interpreter.h"

namespace weft::ir {

Refs Interpreter::call(const Routine& routine, State& state) {
    const std::size_t callers_memory = state.memory.size();
    Frame frame{routine, allocate_zeroed(routine.result_type, state)};
    const std::size_t with_result = state.memory.size();
    for (const Instruction* phi : routine.phis) pointers_[phi->result] = allocate_zeroed(phi->type, state);

    Refs path = state.path;
    Arrivals arrivals;
    arrive(0, std::move(state), arrivals);
    run_blocks(frame, arrivals, 0, routine.blocks.size());
    if (arrivals.empty()) throw Unsupported("it has a function that never returns");

    std::vector<State>& returns = arrivals.begin()->second;
    for (State& way : returns) way.memory.resize(with_result);
    state = join(code_, std::move(returns));
    state.path = std::move(path);
    Refs result = load(frame.result, state);
    state.memory.resize(callers_memory);
    return routine.returns > 1 ? chosen(std::move(result)) : result;
}

void Interpreter::run_blocks(Frame& frame, Arrivals& arrivals, std::size_t first, std::size_t end) {
    while (true) {
        const auto next = arrivals.lower_bound(first);
        if (next == arrivals.end() || next->first >= end) return;
        const std::size_t place = next->first;
        State state = join(code_, std::move(arrivals.extract(next).mapped()));
        if (frame.routine.blocks[place].after_loop != 0) {
            run_loop(frame, place, state, arrivals);
        } else {
            run_block(frame, frame.routine.blocks[place], std::move(state), arrivals);
        }
    }
}

void Interpreter::run_block(Frame& frame, const Block& block, State state, Arrivals& arrivals) {
    spend(block.instructions.size());
    for (const Instruction& instruction : block.instructions.first(block.instructions.size() - 1)) {
        execute(instruction, state);
    }
    leave(frame, block, std::move(state), arrivals);
}

void Interpreter::leave(Frame& frame, const Block& block, State state, Arrivals& arrivals) {
    const Instruction& last = block.instructions.back();
    switch (last.op) {
        case spv::OpBranch: return jump(frame, block, last.operands[0], std::move(state), arrivals);
        case spv::OpBranchConditional: return branch(frame, block, std::move(state), arrivals);
        case spv::OpSwitch: return choose(frame, block, std::move(state), arrivals);
        case spv::OpUnreachable: return;
        case spv::OpReturn: break;
        case spv::OpReturnValue: store(frame.result, value(last.operands[0]), state); break;
        // Nothing that a discarded pixel goes on to do can be seen, so it may as well return.
        case spv::OpKill:
            for (Ref& scalar : state.memory) {
                if (code_[scalar].op == Op::undefined) scalar = code_.constant(0, code_[scalar].type);
            }
            state.discarded() = code_.boolean(true);
            break;
        default: throw Unsupported("it ends a block in an unusual way");
    }
    arrive(frame.routine.blocks.size(), std::move(state), arrivals);
}

void Interpreter::branch(Frame& frame, const Block& block, State state, Arrivals& arrivals) {
    const auto operands = block.instructions.back().operands;
    const Ref condition = value(operands[0])[0];
    if (const auto known = code_.value_of(condition)) {
        const Word taken = operands[*known != 0 ? 1 : 2];
        if (code_[condition].provenance == Provenance::uniform)
            note_skipped(frame, block, taken, operands[*known != 0 ? 2 : 1]);
        return jump(frame, block, taken, std::move(state), arrivals);
    }
    spend(state.memory.size() / 8);
    // What follows a kept loop's own test is written after that test, and so needs no record of having passed it.
    const bool is_loop_test = state.path.empty() && listing_.place(operands[2]) == frame.kept_loop_end;
    State otherwise = state;
    if (!is_loop_test) state.path.push_back(condition);
    otherwise.path.push_back(code_.negation(condition));
    jump(frame, block, operands[1], std::move(state), arrivals);
    jump(frame, block, operands[2], std::move(otherwise), arrivals);
}

void Interpreter::choose(const Frame& frame, const Block& block, State state, Arrivals& arrivals) {
    const auto operands = block.instructions.back().operands;
    const Ref selector = value(operands[0])[0];
    for (std::size_t i = 2; i < operands.size(); i += 2) {
        const Ref matches = is_equal(selector, operands[i]);
        const auto known = code_.value_of(matches);
        if (known && code_[matches].provenance == Provenance::uniform)
            note_skipped(frame, block, operands[i + 1], operands[1]);
        if (known == 1) return jump(frame, block, operands[i + 1], std::move(state), arrivals);
        if (known) continue;
        spend(state.memory.size() / 8 + operands.size());
        State matched = state;
        matched.path.push_back(matches);
        jump(frame, block, operands[i + 1], std::move(matched), arrivals);
        state.path.push_back(code_.negation(matches));
    }
    jump(frame, block, operands[1], std::move(state), arrivals);
}

void Interpreter::jump(const Frame& frame, const Block& from, Word label, State state, Arrivals& arrivals) {
    const std::size_t place = listing_.place(label);
    for (const Instruction& phi : frame.routine.blocks[place].instructions) {
        if (phi.op != spv::OpPhi) break;
        for (std::size_t i = 0; i < phi.operands.size(); i += 2) {
            if (phi.operands[i + 1] == from.label) store(pointers_[phi.result], value(phi.operands[i]), state);
        }
    }
    arrive(place, std::move(state), arrivals);
}

void Interpreter::arrive(std::size_t place, State state, Arrivals& arrivals) {
    state.departure = ++departures_;
    arrivals[place].push_back(std::move(state));
}

void Interpreter::note_skipped(const Frame& frame, const Block& block, Word taken, Word skipped) {
    ++uniform_decisions_;
    const auto instructions = block.instructions;
    if (instructions.size() < 2 || instructions[instructions.size() - 2].op != spv::OpSelectionMerge) return;
    const std::size_t first = listing_.place(skipped);
    const Word merge = instructions[instructions.size() - 2].operands[0];
    const std::size_t end = listing_.place(listing_.place(taken) > first ? taken : merge);
    // Calls and loops do far more than their few instructions show.
    constexpr std::size_t hidden_work = 50;
    for (std::size_t place = first; place < end; ++place) {
        for (const Instruction& instruction : frame.routine.blocks[place].instructions) {
            const bool hides_work = instruction.op == spv::OpFunctionCall || instruction.op == spv::OpLoopMerge ||
                                    instruction.op == spv::OpImageSampleImplicitLod;
            evaluation_.skipped += hides_work ? hidden_work : 1;
        }
    }
}

}  // namespace weft::ir
