#include "optimize/lift/listing.h"

#include <algorithm>

#include "shader/spirv/spirv_types.h"

namespace weft::ir {
namespace {

/// Sizes stop growing here, far past what is ever run, so that nested arrays cannot overflow them.
constexpr std::size_t largest_size = 1 << 24;

bool is_rare_decoration(Word decoration) {
    constexpr std::array rare{spv::DecorationCentroid,  spv::DecorationSample,        spv::DecorationNoPerspective,
                              spv::DecorationInvariant, spv::DecorationNoContraction, spv::DecorationComponent,
                              spv::DecorationIndex};
    return std::ranges::find(rare, static_cast<spv::Decoration>(decoration)) != rare.end();
}

}  // namespace

Listing::Listing(std::shared_ptr<const Shader> shader)
    : shader_(std::move(shader)), module_(shader_->spirv), variables_(module_), literals_(shader_->glsl) {
    Word last_id = 0;
    for (const Instruction& instruction : module_.instructions()) last_id = std::max(last_id, instruction.result);
    sizes_.resize(last_id + 1);
    places_.resize(last_id + 1);

    Routine* routine = nullptr;
    for (const Instruction& instruction : module_.instructions()) {
        note(instruction);
        if (instruction.op == spv::OpFunction) {
            routine = &routines_[instruction.result];
            routine->result_type = instruction.type;
        } else if (!routine) {
            if (instruction.op == spv::OpVariable) globals_.push_back(&instruction);
            sizes_[instruction.result] = std::min(measure(instruction), largest_size);
        } else if (instruction.op == spv::OpFunctionParameter) {
            routine->parameters.push_back(instruction.result);
        } else if (instruction.op == spv::OpLabel) {
            places_[instruction.result] = routine->blocks.size();
            routine->blocks.push_back({instruction.result, {&instruction + 1, 0}});
        } else if (instruction.op != spv::OpFunctionEnd) {
            Block& block = routine->blocks.back();
            block.instructions = {block.instructions.data(), block.instructions.size() + 1};
            if (instruction.op == spv::OpLoopMerge) block.after_loop = instruction.operands[0];
            if (instruction.op == spv::OpReturnValue) ++routine->returns;
            if (instruction.op == spv::OpPhi) routine->phis.push_back(&instruction);
        }
    }
}

void Listing::note(const Instruction& instruction) {
    const auto operands = instruction.operands;
    switch (instruction.op) {
        case spv::OpEntryPoint: main_ = operands[1]; break;
        case spv::OpExecutionMode: has_rare_modes_ |= operands[1] != spv::ExecutionModeOriginLowerLeft; break;
        case spv::OpDecorate: has_rare_qualifiers_ |= is_rare_decoration(operands[1]); break;
        default: has_derivatives_ |= instruction.op >= spv::OpDPdx && instruction.op <= spv::OpFwidthCoarse;
    }
}

std::size_t Listing::measure(const Instruction& type) const {
    switch (type.op) {
        case spv::OpTypeBool:
        case spv::OpTypeInt:
        case spv::OpTypeFloat:
        case spv::OpTypeImage:
        case spv::OpTypeSampledImage: return 1;
        case spv::OpTypeVector:
        case spv::OpTypeMatrix:
        case spv::OpTypeArray: return part_count(type.result) * sizes_[type.operands[0]];
        case spv::OpTypeStruct:
            return part(type.result, type.operands.size() - 1).offset + sizes_[type.operands.back()];
        default: return 0;
    }
}

ScalarType Listing::scalar_type(Word type) const {
    const auto plain = glsl::plain_type(module_, module_[type]);
    if (!plain || plain->scalar == ScalarType::float64) throw Unsupported("it has a type that is not 32 bits wide");
    return plain->scalar;
}

bool Listing::is_composite(Word type) const {
    const spv::Op op = module_[type].op;
    return op == spv::OpTypeVector || op == spv::OpTypeMatrix || op == spv::OpTypeArray || op == spv::OpTypeStruct;
}

std::size_t Listing::part_count(Word type) const {
    const Instruction& whole = module_[type];
    if (whole.op == spv::OpTypeStruct) return whole.operands.size();
    return whole.op == spv::OpTypeArray ? glsl::array_length(module_, whole) : whole.operands[1];
}

Part Listing::part(Word type, std::size_t index) const {
    if (index >= part_count(type)) throw Unsupported("it indexes past the end of an array");
    const Instruction& whole = module_[type];
    if (whole.op != spv::OpTypeStruct) return {whole.operands[0], index * sizes_[whole.operands[0]]};
    Part member{whole.operands[index]};
    for (const Word earlier : whole.operands.first(index)) member.offset += sizes_[earlier];
    return member;
}

const Listing& ListingCache::get(const std::shared_ptr<const Shader>& shader) {
    return listings_.try_emplace(shader.get(), shader).first->second;
}

void ListingCache::sweep() {
    std::erase_if(listings_, [](const auto& entry) { return entry.second.is_last_owner(); });
}

}  // namespace weft::ir
