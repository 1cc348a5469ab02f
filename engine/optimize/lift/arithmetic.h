#pragma once

#include "optimize/kernel/code.h"
#include "optimize/lift/listing.h"

/// SPIR-V's operators and GLSL's functions, on scalars. Those of vectors are spelt as the GLSL specification has them.
namespace weft::ir {

struct Operation {
    Code& code;
    const std::vector<Refs>& arguments;
    ScalarType type;    ///< Of the result.
    std::size_t count;  ///< Of the result's scalars.
};

/// Applies an operation to each component. An argument with only one stands for them all.
Refs each(Code& code, Op op, const std::vector<Refs>& arguments, std::optional<ScalarType> type = {});
Ref dot(Code& code, const Refs& a, const Refs& b);

/// `columns` is that of the result. Throws Unsupported.
Refs apply(spv::Op op, const Operation& operation, std::size_t columns);
/// A function of GLSL.std.450. Throws Unsupported.
Refs call_library(Word function, const Operation& operation);

}  // namespace weft::ir
