#include "optimize/lift/variables.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>
#include <utility>

namespace weft::ir {
namespace {

using glsl::Instruction;
using glsl::Word;

/// Gives the operands that are values, as opposed to labels, pointers and literal numbers.
std::span<const Word> value_operands(const Instruction& instruction) {
    const std::span<const Word> all = instruction.operands;
    switch (instruction.op) {
        case spv::OpExtInst: return all.subspan(2);
        case spv::OpStore: return all.subspan(1, 1);
        case spv::OpBranchConditional:
        case spv::OpSwitch:
        case spv::OpReturnValue:
        case spv::OpCompositeExtract: return all.first(1);
        case spv::OpCompositeInsert:
        case spv::OpVectorShuffle: return all.first(2);
        case spv::OpFunction:
        case spv::OpVariable:
        case spv::OpLoad:
        case spv::OpPhi: return {};
        default: return instruction.result != 0 ? all : std::span<const Word>{};
    }
}

/// Looks for a value that is used after a variable that it was made from has changed.
class SequenceCheck {
public:
    SequenceCheck(const glsl::Module& module, const std::vector<Word>& roots) : module_(module), roots_(roots) {
        Word function = 0;
        for (const Instruction& instruction : module.instructions()) {
            if (instruction.op == spv::OpFunction) function = instruction.result;
            if (instruction.op == spv::OpFunctionCall) callees_[function].insert(instruction.operands[0]);
            if (instruction.op != spv::OpStore) continue;
            const Instruction& variable = module[roots[instruction.operands[0]]];
            if (variable.op == spv::OpVariable && variable.operands[0] != spv::StorageClassFunction) {
                changed_globals_[function].insert(variable.result);
            }
        }
    }

    bool finds_any() {
        bool in_function = false;
        return std::ranges::any_of(module_.instructions(), [&](const Instruction& instruction) {
            in_function |= instruction.op == spv::OpFunction;
            return in_function && uses_stale_value(instruction);
        });
    }

private:
    /// This gives the time at which a value first read each variable that it is made from.
    using Loads = std::map<Word, std::size_t>;

    bool uses_stale_value(const Instruction& instruction) {
        ++now_;
        Loads loads;
        for (const Word operand : value_operands(instruction)) {
            const auto found = loads_.find(operand);
            if (found == loads_.end()) continue;
            for (const auto& [variable, time] : found->second) {
                if (changed_at_[variable] > time) return true;
                loads.try_emplace(variable, time);
            }
        }
        if (instruction.op == spv::OpStore) {
            note_store(roots_[instruction.operands[0]], module_[instruction.operands[1]]);
        } else if (instruction.op == spv::OpFunctionCall) {
            for (const Word global : globals_changed_by(instruction.operands[0])) changed_at_[global] = now_;
        } else {
            if (instruction.op == spv::OpLoad) loads[roots_[instruction.operands[0]]] = now_;
            if (!loads.empty()) loads_[instruction.result] = std::move(loads);
        }
        return false;
    }

    /// Every compiler keeps a copy of the value that it assigns, and of the old value for `i++`.
    void note_store(Word variable, const Instruction& value) {
        changed_at_[variable] = now_;
        loads_.erase(value.result);
        if (value.op == spv::OpCompositeExtract) return note_store(variable, module_[value.operands[0]]);
        const bool steps =
            value.op == spv::OpIAdd || value.op == spv::OpISub || value.op == spv::OpFAdd || value.op == spv::OpFSub;
        if (steps) loads_.erase(value.operands[0]);
    }

    const std::set<Word>& globals_changed_by(Word function) {
        for (const Word callee : std::exchange(callees_[function], {})) {
            const std::set<Word>& inner = globals_changed_by(callee);
            changed_globals_[function].insert(inner.begin(), inner.end());
        }
        return changed_globals_[function];
    }

    const glsl::Module& module_;
    const std::vector<Word>& roots_;
    /// A function's entry is emptied once its callees' changes have been added to its own.
    std::map<Word, std::set<Word>> callees_;
    std::map<Word, std::set<Word>> changed_globals_;
    std::map<Word, Loads> loads_;
    std::map<Word, std::size_t> changed_at_;
    std::size_t now_ = 0;
};

}  // namespace

VariableUse::VariableUse(const glsl::Module& module) {
    roots_.resize(std::ranges::max(module.instructions(), {}, &Instruction::result).result + 1);
    std::iota(roots_.begin(), roots_.end(), 0);
    stores_.resize(roots_.size());
    for (const Instruction& instruction : module.instructions()) {
        if (instruction.op == spv::OpAccessChain) roots_[instruction.result] = roots_[instruction.operands[0]];
        if (instruction.op == spv::OpStore) ++stores_[roots_[instruction.operands[0]]];
        if (instruction.op == spv::OpVariable && instruction.operands.size() > 1) ++stores_[instruction.result];
        // The caller has assigned it already.
        if (instruction.op == spv::OpFunctionParameter) ++stores_[instruction.result];
    }
    has_unsequenced_change_ = SequenceCheck(module, roots_).finds_any();
    find_long_runs(module);
}

void VariableUse::find_long_runs(const glsl::Module& module) {
    const auto multiplies = [](spv::Op op) { return op == spv::OpFMul || op == spv::OpVectorTimesScalar; };
    const auto is_operator = [&](spv::Op op) {
        return multiplies(op) || op == spv::OpFAdd || op == spv::OpFSub || op == spv::OpFDiv || op == spv::OpFNegate;
    };
    // These count the operators of the run that ends in each value. A variable that is assigned once passes its run on.
    // Another operator among the terms keeps the whole run from being regrouped.
    struct Run {
        int sums = 0;
        int products = 0;
        bool is_mixed = false;
    };
    std::vector<Run> runs(roots_.size());
    for (const Instruction& instruction : module.instructions()) {
        const auto operands = instruction.operands;
        Run& run = runs[instruction.result];
        if (instruction.op == spv::OpStore && !is_reassigned(operands[0])) {
            runs[roots_[operands[0]]] = {runs[operands[1]].sums, runs[operands[1]].products};
        }
        if (instruction.op == spv::OpLoad) run = runs[roots_[operands[0]]];
        if (instruction.op != spv::OpFAdd && !multiplies(instruction.op)) continue;
        int Run::*length = instruction.op == spv::OpFAdd ? &Run::sums : &Run::products;
        run.*length = 1;
        for (const Word operand : operands) {
            run.*length = std::min(run.*length + runs[operand].*length, 8);
            run.is_mixed |= is_operator(module[operand].op) && (runs[operand].is_mixed || runs[operand].*length == 0);
        }
        if (run.*length > 2 && !run.is_mixed) long_runs_.insert(instruction.result);
    }
}

}  // namespace weft::ir
