#include "shader/reflection/level_use.h"

#include <algorithm>
#include <utility>
#include <vector>

namespace weft::glsl {
namespace {

LevelUse level_named_by(const Module& module, Word id) {
    const Instruction& level = module[id];
    return level.op == spv::OpConstant && level.operands[0] == 0 ? LevelUse::first : LevelUse::chosen;
}

/// `options` starts with an instruction's mask of image operands, if it has one.
LevelUse level_in_options(const Module& module, std::span<const Word> options, LevelUse otherwise) {
    if (options.empty()) return otherwise;
    if ((options[0] & (spv::ImageOperandsBiasMask | spv::ImageOperandsGradMask)) != 0) return LevelUse::automatic;
    return (options[0] & spv::ImageOperandsLodMask) != 0 ? level_named_by(module, options[1]) : otherwise;
}

LevelUse level_use_of(const Module& module, const Instruction& instruction) {
    const auto operands = instruction.operands;
    switch (instruction.op) {
        case spv::OpImageSampleImplicitLod:
        case spv::OpImageSampleDrefImplicitLod:
        case spv::OpImageSampleProjImplicitLod:
        case spv::OpImageSampleProjDrefImplicitLod:
        case spv::OpImageQueryLod: return LevelUse::automatic;
        case spv::OpImageSampleExplicitLod:
        case spv::OpImageSampleProjExplicitLod:
        case spv::OpImageFetch: return level_in_options(module, operands.subspan(2), LevelUse::first);
        case spv::OpImageSampleDrefExplicitLod:
        case spv::OpImageSampleProjDrefExplicitLod:
            return level_in_options(module, operands.subspan(3), LevelUse::first);
        case spv::OpImageQuerySizeLod: return level_named_by(module, operands[1]);
        case spv::OpImageQueryLevels: return LevelUse::chosen;
        default: return LevelUse::first;
    }
}

}  // namespace

std::map<Word, LevelUse> find_level_uses(const Module& module) {
    std::map<Word, std::vector<Word>> parameters, sources;
    Word function = 0;
    for (const Instruction& instruction : module.instructions()) {
        if (instruction.op == spv::OpFunction) function = instruction.result;
        if (instruction.op == spv::OpFunctionParameter) parameters[function].push_back(instruction.result);
    }
    std::vector<std::pair<Word, LevelUse>> pending;
    for (const Instruction& instruction : module.instructions()) {
        for (std::size_t i = 1; instruction.op == spv::OpFunctionCall && i < instruction.operands.size(); ++i)
            sources[parameters[instruction.operands[0]].at(i - 1)].push_back(instruction.operands[i]);
        if (instruction.op == spv::OpStore) sources[instruction.operands[0]].push_back(instruction.operands[1]);
        if (const LevelUse use = level_use_of(module, instruction); use != LevelUse::first)
            pending.emplace_back(instruction.operands[0], use);
    }

    // Each use is followed back through loads, members and calls to the variables that its sampler may come from.
    std::map<Word, LevelUse> uses;
    while (!pending.empty()) {
        const auto [id, use] = pending.back();
        pending.pop_back();
        if (uses[id] >= use) continue;
        uses[id] = use;
        const spv::Op op = module[id].op;
        if (op == spv::OpImage || op == spv::OpLoad || op == spv::OpAccessChain || op == spv::OpCompositeExtract)
            pending.emplace_back(module[id].operands[0], use);
        for (const Word source : sources[id]) pending.emplace_back(source, use);
    }
    return uses;
}

}  // namespace weft::glsl
