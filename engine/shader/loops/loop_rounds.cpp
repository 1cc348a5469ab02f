#include "shader/loops/loop_rounds.h"

#include <algorithm>
#include <utility>

#include "shader/messages/places.h"

namespace weft {
namespace glsl::control {
namespace {

/// Mesa unrolls a loop of at most 32 rounds if they come to at most 26 × 32 instructions. Half of that is taken as
/// sure to fit, as one operation of SPIR-V can be several of Mesa's.
constexpr int most_unrolled_rounds = 32;
constexpr double surely_unrolled_operations = 26 * 32 / 2.0;
/// The walk gives up past these, with what it has found.
constexpr std::size_t most_walk_steps = 6'000'000;
constexpr std::size_t deepest_walk = 1000;

class Walker {
public:
    Walker(const Module& module, const LoopSlice& slice, const UniformReader& uniforms, int limit)
        : slice_(slice), values_(module, slice, uniforms), limit_(limit) {
        open(Jump::discard);
        enter(slice.flow.callees_first.back());
    }

    /// These are the loops that were running when each count passed the limit, if it did.
    const LoopFacts* certain_overrun = nullptr;
    const LoopFacts* possible_overrun = nullptr;

private:
    /// A Frame is a construct that a jump can leave or, with no `target`, a branch that only some pixels may take.
    struct Frame {
        std::optional<Jump> target;
        bool jumped_to = false;
        /// This is when pixels first took different paths in it.
        std::optional<std::uint32_t> parted_at;
    };

    /// Exits holds what the conditions that can end the innermost loop have shown in this round.
    struct Exits {
        std::uint32_t loop_start = 0;
        bool is_doubtful = false;
        bool has_bound = false;
        bool has_constant_bound = false;
        bool has_uniform_bound = false;
    };

    bool is_over() const { return certain_overrun || steps_ > most_walk_steps; }
    void open(Jump target) { frames_.push_back({target}); }
    void part_ways(Frame& frame) {
        if (frame.parted_at) return;
        frame.parted_at = values_.now();
        ++doubts_;
    }

    /// Returns whether a jump led to the end of the frame.
    bool close() {
        const Frame frame = frames_.back();
        frames_.pop_back();
        if (frame.parted_at) {
            steps_ += values_.doubt_stores_since(*frame.parted_at) / 8;
            --doubts_;
        }
        return frame.jumped_to;
    }

    /// These return whether any pixel comes out at the end of the code.
    bool walk(std::span<const Construct> code) {
        for (std::size_t i = 0; i < code.size(); ++i) {
            ++steps_;
            if (is_over()) return false;
            if (walk(code[i])) continue;
            skip(code.subspan(i + 1));
            return false;
        }
        return true;
    }

    bool walk(const Construct& construct) {
        switch (construct.kind) {
            case Construct::Kind::branch: return branch(construct);
            case Construct::Kind::cases: return cases(construct);
            case Construct::Kind::loop: return loop(construct);
            case Construct::Kind::jump: jump(construct); return false;
            case Construct::Kind::instruction: break;
        }
        const Instruction& instruction = *construct.instruction;
        if (instruction.op == spv::OpFunctionCall) return call(instruction);
        if (instruction.op == spv::OpPhi) {
            short_circuit(instruction);
        } else {
            values_.run(instruction, in_loop_clause_);
        }
        return true;
    }

    void skip(std::span<const Construct> code) {
        possible_ += slice_.loops_in(code);
        steps_ += code.size() / 8;
    }

    /// glslang makes a phi only for `a && b` and `a || b`. The first branches on `a`, and the second on `!a`.
    void short_circuit(const Instruction& phi) {
        const Estimate& a = values_[phi.operands[0]];
        const Word label = (&phi - 1)->result;
        const Instruction* merge = &phi;
        while (merge->op != spv::OpSelectionMerge || merge->operands[0] != label) --merge;
        const bool is_or = (merge + 1)->operands[0] != phi.operands[0];
        const bool is_decided = is_or ? a.components[0].is_true() : a.components[0].is_false();
        values_[phi.result] = is_decided ? a : combine_conditions(a, values_[phi.operands[2]], is_or);
    }

    bool call(const Instruction& instruction) {
        const Word callee = instruction.operands[0];
        const std::vector<Word>& parameters = slice_.flow.functions.at(callee).parameters;
        for (std::size_t i = 0; i < parameters.size(); ++i) values_.pass(instruction.operands[i + 1], parameters[i]);
        const bool returns = enter(callee);
        values_[instruction.result] = values_[callee];
        return returns;
    }

    bool enter(Word function) {
        if (frames_.size() > deepest_walk) steps_ = most_walk_steps + 1;
        const Word caller = std::exchange(function_, function);
        const Exits exits = exits_;
        open(Jump::leave_function);
        walk(slice_.flow.functions.at(function).code);
        function_ = caller;
        exits_ = exits;
        return close();
    }

    void jump(const Construct& construct) {
        bool is_doubtful = false;
        auto frame = frames_.rbegin();
        for (; frame->target != construct.jump; ++frame) is_doubtful |= frame->parted_at.has_value();
        if (construct.instruction->op == spv::OpReturnValue) {
            Estimate result = values_[construct.instruction->operands[0]];
            if (frame->jumped_to) result.include(values_[function_]);
            values_[function_] = result;
        }
        frame->jumped_to = true;
        if (is_doubtful) part_ways(*frame);
        exits_.is_doubtful |= is_doubtful && leaves_loop(construct);
    }

    /// Walks code that some pixels may run and others skip.
    bool walk_in_doubt(std::span<const Construct> code) {
        frames_.emplace_back();
        part_ways(frames_.back());
        const bool comes_out = walk(code);
        close();
        return comes_out;
    }

    static bool leaves_loop(const Construct& construct) {
        return construct.kind == Construct::Kind::jump && construct.jump != Jump::next_round &&
               construct.jump != Jump::leave_switch;
    }

    bool branch(const Construct& construct) {
        const Estimate condition = values_[construct.condition()];
        for (const int arm : {0, 1}) {
            if (construct.arms[arm].empty() || !leaves_loop(construct.arms[arm].back())) continue;
            const std::uint32_t counter = condition.bounded_by.at(1 - arm);
            exits_.has_bound |= counter > exits_.loop_start;
            exits_.has_uniform_bound |=
                condition.components[0].is_exact() && condition.from_uniform && !condition.is_compound;
            exits_.has_constant_bound |= counter > 0 && !condition.from_uniform && !condition.from_counter;
        }
        bool comes_out = false;
        if (const Range truth = condition.components[0]; truth.is_exact()) {
            skip(construct.arms[truth.is_true() ? 1 : 0]);
            comes_out = walk(construct.arms[truth.is_true() ? 0 : 1]);
        } else {
            for (const Sequence& arm : construct.arms) comes_out |= walk_in_doubt(arm);
        }
        return comes_out;
    }

    bool cases(const Construct& construct) {
        const Range selector = values_[construct.condition()].components[0];
        const auto operands = construct.instruction->operands;
        Word label = operands[1];
        for (std::size_t i = 2; selector.is_exact() && i < operands.size(); i += 2) {
            if (operands[i] == static_cast<Word>(static_cast<std::int64_t>(selector.low))) label = operands[i + 1];
        }
        const bool may_miss = std::ranges::count(construct.labels, label) == 0;
        open(Jump::leave_switch);
        bool running = false;
        for (std::size_t i = 0; i < construct.arms.size(); ++i) {
            if (!selector.is_exact()) {
                running = walk_in_doubt(construct.arms[i]);
            } else if (running || construct.labels[i] == label) {
                running = walk(construct.arms[i]);
            } else {
                skip(construct.arms[i]);
            }
        }
        return close() || running || may_miss;
    }

    /// Returns whether any pixel goes round again.
    bool walk_round(const Construct& loop) {
        const bool was_in_clause = std::exchange(in_loop_clause_, false);
        open(Jump::next_round);
        walk(loop.arms[0]);
        in_loop_clause_ = true;
        const bool again = close() && walk(loop.arms[1]);
        in_loop_clause_ = was_in_clause;
        return again;
    }

    bool loop(const Construct& construct) {
        const LoopFacts& facts = slice_.loops.at(construct.instruction);
        const Exits outer = exits_;
        const std::uint32_t start = values_.now();
        const double operations_before = operations_;
        doubts_ += facts.has_effect ? 0 : 1;
        open(Jump::leave_loop);
        Exits first;
        // Rounds are counted only once it is known that the loop is not unrolled.
        int certain_rounds = 0;
        int possible_rounds = 0;
        for (int round = 0;; ++round) {
            const bool is_past = certain_ >= limit_;
            const bool may_be_past = possible_ >= limit_;
            certain_rounds += doubts_ == 0 ? 1 : 0;
            ++possible_rounds;
            exits_ = {start};
            const bool again = walk_round(construct);
            operations_ += facts.operations;
            if (round == 0) first = exits_;

            const bool is_kept = round > most_unrolled_rounds || (first.has_uniform_bound && !first.has_constant_bound);
            const bool may_be_kept =
                is_kept || !first.has_constant_bound || operations_ - operations_before > surely_unrolled_operations;
            if (is_kept) certain_ += std::exchange(certain_rounds, 0);
            if (may_be_kept) possible_ += std::exchange(possible_rounds, 0);
            if (!again) break;
            if (round == 0) continue;  // The driver always runs the first.
            if (is_kept && is_past && doubts_ == 0 && !certain_overrun) certain_overrun = &facts;
            if (may_be_kept && may_be_past && facts.has_effect && !possible_overrun) possible_overrun = &facts;
            if ((exits_.is_doubtful && !exits_.has_bound) || (possible_overrun && doubts_ > 0)) {
                cut_short(start);
                break;
            }
        }
        exits_ = outer;
        doubts_ -= facts.has_effect ? 0 : 1;
        return close();
    }

    /// Leaves the innermost loop after an unknown number of further rounds.
    void cut_short(std::uint32_t start) {
        steps_ += values_.forget_stores_since(start) / 8;
        frames_.back().jumped_to = true;
    }

    const LoopSlice& slice_;
    Estimates values_;
    double limit_;
    std::vector<Frame> frames_;
    /// This counts the reasons why the code being walked might not run.
    int doubts_ = 0;
    double certain_ = 0;
    double possible_ = 0;
    double operations_ = 0;
    std::size_t steps_ = 0;
    Exits exits_;
    Word function_ = 0;
    bool in_loop_clause_ = false;
};

}  // namespace
}  // namespace glsl::control

std::unique_ptr<LoopCounter> LoopCounter::of(std::shared_ptr<const Shader> shader) {
    glsl::Module module(shader->spirv);
    if (std::ranges::count(module.instructions(), spv::OpLoopMerge, &glsl::Instruction::op) == 0) return nullptr;
    return std::make_unique<LoopCounter>(std::move(shader), std::move(module));
}

std::optional<LoopOverrun> LoopCounter::find_overrun(int limit, const glsl::control::UniformReader& uniforms) const {
    const glsl::control::Walker walker(module_, slice_, uniforms, limit);
    const auto* loop = walker.certain_overrun ? walker.certain_overrun : walker.possible_overrun;
    if (!loop) return std::nullopt;
    return LoopOverrun{walker.certain_overrun != nullptr,
                       glsl::place_in_function(*shader_, module_, loop->function, loop->index)};
}

}  // namespace weft
