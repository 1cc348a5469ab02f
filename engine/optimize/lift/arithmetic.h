#pragma once

#include "optimize/kernel/code.h"
#include "optimize/lift/listing.h"

/// These do SPIR-V's operators and GLSL's functions on scalars. Those of vectors follow the GLSL specification.
namespace weft::ir {

struct Operation {
    Code& code;
    const std::vector<Refs>& arguments;
    ScalarType type;    ///< This is the type of the result.
    std::size_t count;  ///< The result has this many scalars.
};

/// Applies an operation to each component. An argument with only one stands for them all.
Refs each(Code& code, Op op, const std::vector<Refs>& arguments, std::optional<ScalarType> type = {});
Ref dot(Code& code, const Refs& a, const Refs& b);

/// `columns` is that of the result. Throws Unsupported.
Refs apply(spv::Op op, const Operation& operation, std::size_t columns);
/// Applies a function of GLSL.std.450, or throws Unsupported.
Refs call_library(Word function, const Operation& operation);

}  // namespace weft::ir
