// This file handles variables and pointers. A variable is a run of scalars, so loads and stores only move Refs about.
#include <fmt/core.h>

#include "optimize/lift/interpreter.h"
#include "shader/spirv/spirv_types.h"

namespace weft::ir {
namespace {

constexpr std::size_t most_scalars = 1 << 14;

void check_room(std::size_t scalars) {
    if (scalars > most_scalars) throw Unsupported("its variables are too large to analyse");
}

}  // namespace

void Interpreter::declare_global(const Instruction& variable, State& state) {
    const Word storage = variable.operands[0];
    if (storage == spv::StorageClassPrivate || storage == spv::StorageClassOutput) return execute(variable, state);

    const Part whole{module_.pointee(variable).result, ports_.size()};
    check_room(ports_.size() + listing_.scalar_count(whole.type));
    spend(listing_.scalar_count(whole.type));
    pointers_[variable.result] = {true, whole};
    for_each_port(whole, name_of(variable), [&](Port port, Part part) {
        port.is_input = storage == spv::StorageClassInput;
        const Refs scalars = environment_.supply(port);
        if (scalars.empty()) return append_undefined(part.type, ports_);
        if (scalars.size() != listing_.scalar_count(part.type)) throw Unsupported("its stages disagree on a type");
        ports_.insert(ports_.end(), scalars.begin(), scalars.end());
    });
}

/// OpenGL knows a block's members by the block's name, or by their own alone if it has no instance name.
std::string Interpreter::name_of(const Instruction& variable) const {
    const std::string name = module_.name(variable.result);
    const Word type = module_.pointee(variable).result;
    return !name.empty() && module_.decoration(spv::DecorationBlock, type) ? module_.name(type) : name;
}

void Interpreter::for_each_port(Part part, const std::string& name,
                                const std::function<void(const Port&, Part)>& visit) const {
    const Instruction& type = module_[part.type];
    const auto plain = glsl::plain_type(module_, type);
    if (plain || !listing_.is_composite(part.type)) return visit({.name = name, .type = plain}, part);
    for (Word i = 0; i < listing_.part_count(part.type); ++i) {
        const Part inner = listing_.part(part.type, i);
        const std::string suffix = type.op == spv::OpTypeArray ? fmt::format("[{}]", i)
                                                               : (name.empty() ? "" : ".") + module_.name(part.type, i);
        for_each_port({inner.type, part.offset + inner.offset}, name + suffix, visit);
    }
}

Interpreter::Pointer Interpreter::allocate(Word type, State& state) {
    Pointer pointer{false, {type, state.memory.size()}};
    check_room(state.memory.size() + listing_.scalar_count(type));
    if (listing_.scalar_count(type) > 0) append_undefined(type, state.memory);
    return pointer;
}

/// This is for the interpreter's own variables, which every way that reads them has set.
Interpreter::Pointer Interpreter::allocate_zeroed(Word type, State& state) {
    Pointer pointer = allocate(type, state);
    for (Ref& scalar : std::span(state.memory).subspan(pointer.place.offset))
        scalar = code_.constant(0, code_[scalar].type);
    return pointer;
}

void Interpreter::append_undefined(Word type, Refs& scalars) {
    if (const auto plain = glsl::plain_type(module_, module_[type]); plain || !listing_.is_composite(type)) {
        const Ref scalar = code_.undefined(plain ? listing_.scalar_type(type) : ScalarType::float32);
        scalars.insert(scalars.end(), listing_.scalar_count(type), scalar);
        return;
    }
    for (std::size_t i = 0; i < listing_.part_count(type); ++i) append_undefined(listing_.part(type, i).type, scalars);
}

Interpreter::Pointer Interpreter::access(const Instruction& chain) {
    Pointer pointer = pointers_[chain.operands[0]];
    for (const Word id : chain.operands.subspan(1)) {
        const Ref index = value(id)[0];
        const std::size_t count = listing_.part_count(pointer.place.type);
        const auto known = code_.value_of(index);
        // Drivers differ in what lies past the end of an array.
        const auto last = static_cast<double>(count - 1);
        if (!code_[index].range.within(0, last)) evaluation_.obstacle = "it may index past the end of an array";
        const double within = std::clamp(known.value_or(0), 0.0, last);
        pointer.is_past_end |= known && within != *known;
        pointer.is_chosen |= code_[index].provenance != Provenance::literal;
        evaluation_.indexes_array |= pointer.is_chosen || !known;
        const Part part = listing_.part(pointer.place.type, static_cast<std::size_t>(within));
        if (!known) pointer.subscripts.push_back({index, listing_.scalar_count(part.type), count});
        pointer.place = {part.type, pointer.place.offset + part.offset};
    }
    return pointer;
}

Refs Interpreter::load(const Pointer& pointer, const State& state) {
    Refs scalars;
    if (pointer.is_past_end) {
        append_undefined(pointer.place.type, scalars);
        return scalars;
    }
    scalars.resize(listing_.scalar_count(pointer.place.type));
    spend(scalars.size() / 8);
    for (std::size_t i = 0; i < scalars.size(); ++i) {
        scalars[i] =
            load_scalar(pointer.read_only ? ports_ : state.memory, pointer.place.offset + i, pointer.subscripts);
    }
    return pointer.is_chosen ? chosen(std::move(scalars)) : scalars;
}

Ref Interpreter::load_scalar(const Refs& memory, std::size_t offset, std::span<const Subscript> subscripts) {
    if (subscripts.empty()) return memory[offset];
    const auto& [index, stride, count] = subscripts[0];
    spend(count);
    Refs operands{index};
    for (std::size_t i = 0; i < count; ++i) {
        operands.push_back(load_scalar(memory, offset + i * stride, subscripts.subspan(1)));
    }
    return code_.make(Op::lookup, std::move(operands));
}

void Interpreter::store(const Pointer& pointer, const Refs& scalars, State& state) {
    if (pointer.is_past_end) throw Unsupported("it may write past the end of an array");
    spend(scalars.size() / 8);
    if (pointer.subscripts.empty()) {
        std::ranges::copy(scalars, state.memory.begin() + static_cast<std::ptrdiff_t>(pointer.place.offset));
        return;
    }
    for (std::size_t i = 0; i < scalars.size(); ++i) {
        store_scalar(state.memory, pointer.place.offset + i, pointer.subscripts, code_.boolean(true), scalars[i]);
    }
}

void Interpreter::store_scalar(Refs& memory, std::size_t offset, std::span<const Subscript> subscripts, Ref when,
                               Ref scalar) {
    if (subscripts.empty()) {
        memory[offset] = code_.select(when, scalar, memory[offset]);
        return;
    }
    const auto& [index, stride, count] = subscripts[0];
    constexpr std::size_t longest = 32;
    if (count > longest) throw Unsupported("it writes to a long array at an index that varies");
    spend(count);
    for (std::size_t i = 0; i < count; ++i) {
        const Ref here = code_.both(when, is_equal(index, static_cast<double>(i)));
        store_scalar(memory, offset + i * stride, subscripts.subspan(1), here, scalar);
    }
}

Refs Interpreter::chosen(Refs scalars) {
    for (Ref& scalar : scalars) scalar = code_.chosen(scalar);
    return scalars;
}

Ref Interpreter::is_equal(Ref integer, double value) {
    return code_.make(Op::equal, ScalarType::boolean, {integer, code_.constant(value, code_[integer].type)});
}

}  // namespace weft::ir
