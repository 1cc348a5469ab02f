#include "shader/reflection/usage.h"

#include <unordered_map>

namespace weft::glsl {
namespace {

/// Past this many paths an id counts as wholly used, which bounds the work.
constexpr std::size_t most_paths = 1024;

struct Part {
    Word id;
    AccessPath path;
};

/// Flows finds where each pointer or value gets its contents from, and which are needed for their own sake.
class Flows {
public:
    explicit Flows(const Module& module) : module_(module) {
        for (const Instruction& instruction : module.instructions()) {
            if (instruction.op == spv::OpFunction) function_ = instruction.result;
            if (instruction.op == spv::OpFunctionParameter) parameters_[function_].push_back(instruction.result);
        }
        for (const Instruction& instruction : module.instructions()) add(instruction);
    }

    std::unordered_map<Word, std::vector<Part>> sources;
    std::vector<Part> needed;

private:
    void add(const Instruction& instruction) {
        const auto operands = instruction.operands;
        switch (instruction.op) {
            case spv::OpAccessChain: {
                AccessPath path;
                for (const Word index : operands.subspan(1)) path.push_back(module_.integer(index).value_or(any_index));
                sources[instruction.result].push_back({operands[0], std::move(path)});
                break;
            }
            case spv::OpLoad: read(instruction, {}); break;
            case spv::OpCompositeExtract: read(instruction, {operands.begin() + 1, operands.end()}); break;
            case spv::OpStore: store(operands[0], operands[1]); break;
            case spv::OpFunctionCall:
                for (std::size_t i = 1; i < operands.size(); ++i) {
                    sources[parameters_[operands[0]].at(i - 1)].push_back({operands[i]});
                }
                break;
            case spv::OpExtInst: need(operands.subspan(2)); break;  // `modf` and `interpolateAt…` take pointers.
            case spv::OpCompositeConstruct:
            case spv::OpReturnValue:
            case spv::OpSelect: need(operands); break;
            case spv::OpArrayLength:
            case spv::OpImageTexelPointer: need(operands.first(1)); break;
            default:
                if (instruction.op >= spv::OpAtomicLoad && instruction.op <= spv::OpAtomicXor) need(operands.first(1));
        }
    }

    /// Reading a struct or array needs nothing yet: what is then taken from it does.
    void read(const Instruction& instruction, AccessPath path) {
        Part part{instruction.operands[0], std::move(path)};
        const spv::Op type = module_[instruction.type].op;
        const bool aggregate = type == spv::OpTypeStruct || type == spv::OpTypeArray;
        (aggregate ? sources[instruction.result] : needed).push_back(std::move(part));
    }

    void store(Word pointer, Word value) {
        const Instruction& target = module_[pointer];
        const Word storage = module_[target.type].operands[0];
        const bool output = storage == spv::StorageClassOutput || storage == spv::StorageClassUniform;
        if (output) needed.push_back({pointer});
        (target.op == spv::OpVariable && !output ? sources[pointer] : needed).push_back({value});
    }

    void need(std::span<const Word> ids) {
        for (const Word id : ids) needed.push_back({id});
    }

    const Module& module_;
    std::unordered_map<Word, std::vector<Word>> parameters_;
    Word function_ = 0;
};

}  // namespace

Uses Uses::part(Word index) const {
    Uses uses;
    for (const auto path : paths_) {
        if (path.empty()) {
            uses.paths_ = {path};
            break;
        }
        if (path[0] == index || path[0] == any_index || index == any_index) uses.paths_.push_back(path.subspan(1));
    }
    return uses;
}

Usage::Usage(const Module& module) {
    Flows flows(module);
    while (!flows.needed.empty()) {
        Part part = std::move(flows.needed.back());
        flows.needed.pop_back();
        std::set<AccessPath>& paths = needed_[part.id];
        if (paths.size() >= most_paths) part.path.clear();
        if (!paths.insert(part.path).second) continue;
        for (Part source : flows.sources[part.id]) {
            source.path.insert(source.path.end(), part.path.begin(), part.path.end());
            flows.needed.push_back(std::move(source));
        }
    }
}

Uses Usage::of(Word variable) const {
    const auto found = needed_.find(variable);
    return found == needed_.end() ? Uses() : Uses(found->second);
}

}  // namespace weft::glsl
