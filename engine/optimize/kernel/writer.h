#pragma once

#include "optimize/kernel/kernel.h"

namespace weft::ir {

/// A Placeholder is a number from the graph. It is left open in the text, to become a literal or a uniform.
struct Placeholder {
    ScalarType type;
    Scalar value;
    bool may_be_literal = false;
};

/// This is a kernel's GLSL, without the declarations of its samplers, outputs and placeholders. Kernels that differ in
/// nothing but the numbers that their uniforms had get the same text.
struct KernelText {
    std::string input_declarations;
    /// These are the statements of `main`, indented.
    std::string body;
    std::vector<Placeholder> placeholders;
    /// This gives the kernel's texture for each sampler that the text names.
    std::vector<std::uint32_t> textures;
};

/// Takes a kernel that has no loop.
KernelText write_glsl(const Kernel& kernel);

/// These give the names that the text has for what it leaves undeclared.
std::string placeholder_name(std::size_t index);
std::string sampler_name(std::size_t index);
std::string output_name(std::size_t location);

std::string type_name(ScalarType type);
std::string literal(double value, ScalarType type);

}  // namespace weft::ir
