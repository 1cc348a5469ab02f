#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <tuple>
#include <vector>

// Whichever file of a unity build includes this first must also bring spv::HasResultAndType.
#define SPV_ENABLE_UTILITY_CODE
#include <spirv/unified1/spirv.hpp>

namespace weft::glsl {

using Word = std::uint32_t;

struct Instruction {
    spv::Op op = spv::OpNop;
    Word type = 0;                   ///< This is the type of its result, if it has one.
    Word result = 0;                 ///< This is 0 if it has no result.
    std::span<const Word> operands;  ///< These are the words after the type and result.
};

/// A Module is an index of SPIR-V that glslang made, which must outlive it.
class Module {
public:
    /// Given in the place of a member's number, this means the id itself.
    static constexpr Word whole = ~Word{0};

    explicit Module(std::span<const Word> words);

    const std::vector<Instruction>& instructions() const { return instructions_; }
    /// Returns the instruction that gives an id, or an OpNop.
    const Instruction& operator[](Word id) const { return definitions_[id < definitions_.size() ? id : 0]; }

    /// Every id is less than this.
    std::size_t id_bound() const { return definitions_.size(); }

    std::string name(Word id, Word member = whole) const;
    /// Returns the decoration's first argument, or 0 if it takes none.
    std::optional<Word> decoration(spv::Decoration kind, Word id, Word member = whole) const;

    /// Returns the type that a pointer points to.
    const Instruction& pointee(const Instruction& pointer) const { return (*this)[(*this)[pointer.type].operands[1]]; }
    /// Returns the variable or parameter that a pointer leads into.
    Word variable_of(Word pointer) const;
    /// Returns the value of an integer constant.
    std::optional<Word> integer(Word id) const;
    /// Returns the scalars of a constant, in order.
    std::vector<double> numbers(Word id) const;

private:
    std::vector<Instruction> instructions_;
    std::vector<Instruction> definitions_;
    std::map<std::pair<Word, Word>, std::span<const Word>> names_;
    std::map<std::tuple<Word, Word, Word>, Word> decorations_;
};

/// Gives a variable that has no location one.
void add_location(std::vector<Word>& spirv, Word variable, Word location);

}  // namespace weft::glsl
