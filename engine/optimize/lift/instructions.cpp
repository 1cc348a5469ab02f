// This file runs the instructions inside a block.
#include "optimize/lift/arithmetic.h"
#include "optimize/lift/interpreter.h"

namespace weft::ir {

void Interpreter::execute(const Instruction& instruction, State& state) {
    const auto operands = instruction.operands;
    Refs& result = values_[instruction.result];
    Pointer& pointer = pointers_[instruction.result];
    const auto assigned = [&](Word variable, Word id) {
        return listing_.variables().is_reassigned(variable) ? chosen(value(id)) : value(id);
    };
    switch (instruction.op) {
        case spv::OpLine:
        case spv::OpNoLine:
        case spv::OpLoopMerge:
        case spv::OpSelectionMerge: break;
        case spv::OpVariable:
            pointer = allocate(module_.pointee(instruction).result, state);
            if (operands.size() > 1) store(pointer, assigned(instruction.result, operands[1]), state);
            break;
        case spv::OpAccessChain: pointer = access(instruction); break;
        case spv::OpStore: store(pointers_[operands[0]], assigned(operands[0], operands[1]), state); break;
        case spv::OpLoad: result = load(pointers_[operands[0]], state); break;
        case spv::OpPhi: result = chosen(load(pointer, state)); break;
        case spv::OpFunctionCall: result = invoke(instruction, state); break;
        case spv::OpUndef:
            result.clear();
            append_undefined(instruction.type, result);
            break;
        case spv::OpImage:
        case spv::OpCopyObject:
        case spv::OpCompositeConstruct:
        case spv::OpCompositeExtract:
        case spv::OpCompositeInsert:
        case spv::OpVectorShuffle:
        case spv::OpVectorExtractDynamic: result = rearrange(instruction); break;
        case spv::OpImageQuerySizeLod: result = query_size(instruction); break;
        default:
            const bool reads = instruction.op >= spv::OpImageSampleImplicitLod && instruction.op <= spv::OpImageGather;
            result = reads ? read_texture(instruction) : compute(instruction);
            check_derivatives(result, state);
    }
}

void Interpreter::check_derivatives(const Refs& result, const State& state) {
    const bool neighbours_may_stray = !state.path.empty() || code_.value_of(state.memory[0]) != 0;
    const auto is_derivative = [&](Ref ref) {
        return takes_derivatives(code_[code_[ref].op == Op::channel ? code_[ref].operands[0] : ref].op);
    };
    if (neighbours_may_stray && std::ranges::any_of(result, is_derivative)) {
        evaluation_.obstacle = "it takes derivatives where a neighbouring pixel may have gone another way";
    }
}

Refs Interpreter::invoke(const Instruction& instruction, State& state) {
    const Routine& routine = listing_.routine(instruction.operands[0]);
    for (std::size_t i = 0; i < routine.parameters.size(); ++i) {
        const Word argument = instruction.operands[i + 1];
        values_[routine.parameters[i]] = value(argument);
        pointers_[routine.parameters[i]] = pointers_[argument];
    }
    return call(routine, state);
}

const Refs& Interpreter::value(Word id) {
    Refs& known = values_[id];
    if (!known.empty()) return known;
    const Instruction& constant = module_[id];
    if (constant.op == spv::OpConstantComposite) {
        known = rearrange(constant);
    } else if (constant.op >= spv::OpConstantTrue && constant.op <= spv::OpConstant) {
        const ScalarType type = listing_.scalar_type(constant.type);
        const double number = module_.numbers(id)[0];
        if (!std::isfinite(number)) throw Unsupported("it has a constant that is not finite");
        const bool is_float = type == ScalarType::float32;
        known = {code_.constant(number, type, Provenance::literal,
                                is_float ? listing_.literals().error_of(static_cast<float>(number)) : Error{})};
    } else if (module_[constant.type].op != spv::OpTypePointer) {
        throw Unsupported("it has a specialisation constant");
    }
    return known;
}

std::vector<Refs> Interpreter::values(std::span<const Word> ids) {
    std::vector<Refs> all;
    all.reserve(ids.size());
    for (const Word id : ids) all.push_back(value(id));
    return all;
}

Part Interpreter::part_at(Word composite, std::span<const Word> indices) const {
    Part place{module_[composite].type};
    for (const Word index : indices) {
        const Part inner = listing_.part(place.type, index);
        place = {inner.type, place.offset + inner.offset};
    }
    return place;
}

Refs Interpreter::rearrange(const Instruction& instruction) {
    const auto operands = instruction.operands;
    const auto joined = [&](std::span<const Word> ids) {
        Refs all;
        for (const Refs& some : values(ids)) all.insert(all.end(), some.begin(), some.end());
        spend(all.size() / 8);
        return all;
    };
    switch (instruction.op) {
        case spv::OpCompositeExtract: {
            const Part part = part_at(operands[0], operands.subspan(1));
            const auto scalars = std::span(value(operands[0])).subspan(part.offset, listing_.scalar_count(part.type));
            return {scalars.begin(), scalars.end()};
        }
        case spv::OpCompositeInsert: {
            Refs whole = value(operands[1]);
            const Part part = part_at(operands[1], operands.subspan(2));
            std::ranges::copy(value(operands[0]), std::span(whole).subspan(part.offset).begin());
            return whole;
        }
        case spv::OpVectorShuffle: {
            const Refs both = joined(operands.first(2));
            Refs picked;
            for (const Word index : operands.subspan(2)) picked.push_back(both.at(index));
            return picked;
        }
        case spv::OpVectorExtractDynamic: return {code_.make(Op::lookup, joined(std::array{operands[1], operands[0]}))};
        default: return joined(operands);
    }
}

Refs Interpreter::compute(const Instruction& instruction) {
    if (instruction.result == 0) throw Unsupported("it has a side effect");
    const bool in_library = instruction.op == spv::OpExtInst;
    const std::vector<Refs> arguments = values(instruction.operands.subspan(in_library ? 2 : 0));
    if (arguments.empty() || std::ranges::any_of(arguments, &Refs::empty)) {
        throw Unsupported("it calls a built-in function that is not understood");
    }
    const Operation operation{code_, arguments, listing_.scalar_type(instruction.type),
                              listing_.scalar_count(instruction.type)};
    if (in_library) return call_library(instruction.operands[1], operation);
    const bool gives_matrix = module_[instruction.type].op == spv::OpTypeMatrix;
    Refs result = apply(instruction.op, operation, gives_matrix ? listing_.part_count(instruction.type) : 1);
    if (!listing_.variables().ends_long_run(instruction.result)) return result;
    for (Ref& scalar : result) {
        Node marked = code_[scalar];
        marked.ends_long_run = true;
        if (marked.verbatim) scalar = code_.add(std::move(marked));
    }
    return result;
}

}  // namespace weft::ir
