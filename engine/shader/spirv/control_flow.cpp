#include "shader/spirv/control_flow.h"

#include <set>
#include <unordered_map>

namespace weft::glsl::control {
namespace {

using Kind = Construct::Kind;

class BlockReader {
public:
    explicit BlockReader(const Module& module) {
        for (const Instruction& instruction : module.instructions()) {
            if (instruction.op == spv::OpLabel) blocks_[instruction.result] = &instruction + 1;
        }
    }

    /// Reads from the block `label` until control reaches `end` or jumps.
    Sequence read(Word label, Word end) {
        Sequence sequence;
        while (label != end && label != 0) {
            if (const auto jump = jumps_.find(label); jump != jumps_.end()) {
                sequence.push_back({Kind::jump, blocks_.at(label) - 1, jump->second});
                break;
            }
            label = read_block(label, sequence);
        }
        return sequence;
    }

private:
    /// Appends a block and the construct that it opens. Returns the label after them, or 0 if there is none.
    Word read_block(Word label, Sequence& sequence) {
        for (const Instruction* at = blocks_.at(label);; ++at) {
            switch (at->op) {
                case spv::OpBranch: return at->operands[0];
                case spv::OpBranchConditional:  // With no merge before it, this is the test of a loop.
                    sequence.push_back({Kind::branch, at, {}, {{}, read(at->operands[2], 0)}});
                    return at->operands[1];
                case spv::OpSelectionMerge:
                    sequence.push_back(at[1].op == spv::OpSwitch ? read_switch(at[1], at->operands[0])
                                                                 : read_branch(at[1], at->operands[0]));
                    return at->operands[0];
                case spv::OpLoopMerge: sequence.push_back(read_loop(*at, label)); return at->operands[0];
                case spv::OpReturn:
                case spv::OpReturnValue: sequence.push_back({Kind::jump, at, Jump::leave_function}); return 0;
                case spv::OpKill: sequence.push_back({Kind::jump, at, Jump::discard}); return 0;
                case spv::OpUnreachable: return 0;
                default: sequence.push_back({Kind::instruction, at});
            }
        }
    }

    Construct read_branch(const Instruction& branch, Word merge) {
        Construct construct{Kind::branch, &branch};
        construct.arms.push_back(read(branch.operands[1], merge));
        construct.arms.push_back(read(branch.operands[2], merge));
        return construct;
    }

    Construct read_switch(const Instruction& choice, Word merge) {
        std::set<Word> labels;
        for (std::size_t i = 1; i < choice.operands.size(); i += 2) labels.insert(choice.operands[i]);
        labels.erase(merge);
        Construct construct{Kind::cases, &choice, {}, {}, {labels.begin(), labels.end()}};
        jumps_[merge] = Jump::leave_switch;
        for (std::size_t i = 0; i < labels.size(); ++i)
            construct.arms.push_back(read(construct.labels[i], i + 1 < labels.size() ? construct.labels[i + 1] : 0));
        jumps_.erase(merge);
        return construct;
    }

    Construct read_loop(const Instruction& loop, Word header) {
        const Word merge = loop.operands[0];
        const Word continuing = loop.operands[1];
        Construct construct{Kind::loop, &loop};
        jumps_[merge] = Jump::leave_loop;
        jumps_[continuing] = Jump::next_round;
        construct.arms.push_back(read((&loop + 1)->operands[0], 0));
        jumps_.erase(continuing);
        construct.arms.push_back(read(continuing, header));
        jumps_.erase(merge);
        return construct;
    }

    std::unordered_map<Word, const Instruction*> blocks_;
    /// This says what it means to go to each label that ends a construct around the block being read.
    std::unordered_map<Word, Jump> jumps_;
};

void list_callees_first(Word function, std::set<Word>& seen, ControlFlow& flow) {
    if (!seen.insert(function).second) return;
    std::vector<Word> callees;
    for_each_construct(flow.functions.at(function).code, [&](const Construct& construct) {
        if (const Word callee = callee_of(construct)) callees.push_back(callee);
    });
    for (const Word callee : callees) list_callees_first(callee, seen, flow);
    flow.callees_first.push_back(function);
}

}  // namespace

ControlFlow::ControlFlow(const Module& module) {
    BlockReader reader(module);
    Word main = 0;
    for (const Instruction& instruction : module.instructions()) {
        if (instruction.op == spv::OpEntryPoint) main = instruction.operands[1];
        if (instruction.op != spv::OpFunction) continue;
        FunctionBody& function = functions[instruction.result];
        const Instruction* next = &instruction + 1;
        for (; next->op == spv::OpFunctionParameter; ++next) function.parameters.push_back(next->result);
        function.code = reader.read(next->result, 0);
    }
    std::set<Word> seen;
    list_callees_first(main, seen, *this);
}

}  // namespace weft::glsl::control
