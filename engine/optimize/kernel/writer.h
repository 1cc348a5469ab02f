#pragma once

#include "optimize/kernel/kernel.h"

namespace weft::ir {

/// A parameter or a held constant.
struct Blank {
    ScalarType type;
    Scalar value;
    bool may_be_literal = false;
};

/// A kernel's GLSL, short of its samplers, outputs and blanks. Kernels that differ in nothing but the numbers that
/// their uniforms had get the same text.
struct Draft {
    std::string inputs;  ///< Their declarations.
    std::string body;    ///< Of `main`.
    std::vector<Blank> blanks;
};

Draft write_glsl(const Kernel& kernel);

/// The names that a Draft has for what it leaves undeclared.
std::string blank_name(std::size_t index);
std::string sampler_name(std::size_t index);
std::string output_name(std::size_t location);

std::string type_name(ScalarType type);
std::string literal(double value, ScalarType type);

}  // namespace weft::ir
