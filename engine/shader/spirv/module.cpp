#include "shader/spirv/module.h"

#include <bit>

namespace weft::glsl {
namespace {

constexpr std::size_t header_words = 5;
constexpr std::size_t id_bound_word = 3;

spv::Op op_of(Word first) { return static_cast<spv::Op>(first & spv::OpCodeMask); }
std::size_t length_of(Word first) { return first >> spv::WordCountShift; }

Instruction decode(std::span<const Word> words) {
    Instruction instruction{op_of(words[0])};
    bool has_result = false;
    bool has_type = false;
    spv::HasResultAndType(instruction.op, &has_result, &has_type);
    std::size_t next = 1;
    if (has_type) instruction.type = words[next++];
    if (has_result) instruction.result = words[next++];
    instruction.operands = words.subspan(next);
    return instruction;
}

}  // namespace

Module::Module(std::span<const Word> words) : definitions_(words[id_bound_word]) {
    for (std::size_t at = header_words; at < words.size(); at += length_of(words[at])) {
        const Instruction& instruction = instructions_.emplace_back(decode(words.subspan(at, length_of(words[at]))));
        const auto operands = instruction.operands;
        const auto argument = [&](std::size_t index) { return index < operands.size() ? operands[index] : 0; };
        if (instruction.result != 0) definitions_[instruction.result] = instruction;
        switch (instruction.op) {
            case spv::OpName: names_[{operands[0], whole}] = operands.subspan(1); break;
            case spv::OpMemberName: names_[{operands[0], operands[1]}] = operands.subspan(2); break;
            case spv::OpDecorate: decorations_[{operands[1], operands[0], whole}] = argument(2); break;
            case spv::OpMemberDecorate: decorations_[{operands[2], operands[0], operands[1]}] = argument(3); break;
            default: break;
        }
    }
}

std::string Module::name(Word id, Word member) const {
    const auto found = names_.find({id, member});
    return found == names_.end() ? "" : reinterpret_cast<const char*>(found->second.data());
}

std::optional<Word> Module::decoration(spv::Decoration kind, Word id, Word member) const {
    const auto found = decorations_.find({kind, id, member});
    return found == decorations_.end() ? std::nullopt : std::optional(found->second);
}

Word Module::variable_of(Word pointer) const {
    while ((*this)[pointer].op == spv::OpAccessChain) pointer = (*this)[pointer].operands[0];
    return pointer;
}

std::optional<Word> Module::integer(Word id) const {
    const Instruction& constant = (*this)[id];
    return constant.op == spv::OpConstant ? std::optional(constant.operands[0]) : std::nullopt;
}

std::vector<double> Module::numbers(Word id) const {
    const Instruction& constant = (*this)[id];
    const auto bits = constant.operands;
    if (constant.op == spv::OpConstantComposite) {
        std::vector<double> all;
        for (const Word part : constant.operands) {
            const std::vector<double> some = numbers(part);
            all.insert(all.end(), some.begin(), some.end());
        }
        return all;
    }
    if (constant.op != spv::OpConstant) return {constant.op == spv::OpConstantTrue ? 1.0 : 0.0};
    const Instruction& type = (*this)[constant.type];
    if (type.op == spv::OpTypeInt) {
        const bool is_signed = type.operands[1] != 0;
        return {is_signed ? static_cast<double>(static_cast<std::int32_t>(bits[0])) : bits[0]};
    }
    if (bits.size() == 1) return {std::bit_cast<float>(bits[0])};
    return {std::bit_cast<double>(std::uint64_t{bits[1]} << 32 | bits[0])};
}

void add_location(std::vector<Word>& spirv, Word variable, Word location) {
    // Decorations end where types begin, and glslang's first type is main's `void`.
    std::size_t at = header_words;
    while (op_of(spirv[at]) != spv::OpTypeVoid) at += length_of(spirv[at]);
    spirv.insert(spirv.begin() + at,
                 {Word{4} << spv::WordCountShift | spv::OpDecorate, variable, spv::DecorationLocation, location});
}

}  // namespace weft::glsl
