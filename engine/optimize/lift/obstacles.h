#pragma once

#include <set>
#include <string>

#include "optimize/kernel/kernel.h"
#include "optimize/lift/listing.h"

/// An obstacle is a clause about the shader, such as "it has a loop that stays a loop", or else an empty string.
namespace weft::ir {

/// Tells whether the result may depend on a variable that was never set. A driver gives whatever its registers held,
/// which even the choice of a filter can change.
bool may_use_unset_value(const Kernel& kernel);

/// Says why GLSL that is written from the kernel could not stand in for the shader.
std::string obstacle_to_writing(const Kernel& kernel, const Listing& shader);

/// Says why a driver might round a verbatim kernel's GLSL otherwise than the shader.
std::string obstacle_to_same_bits(const Kernel& kernel);

// Finds the arithmetic whose rounding depends on the code around it.
//
// A driver moves the constant in `a * b * 0.4` next to `a`, takes `a` out of `a * b + a * c`, and has two formulas for
// `mix`. Whether it does so depends on how many uses each value has, on the order of the operands, and on when it
// learns that a value is constant. SPIR-V loses some of that, and pruning and fusing change the rest. So a verbatim
// kernel can be trusted to give the same bits only if it offers the driver no such choice.

/// Finds the sums of values times literals, as in a convolution, which may end by adding a literal. Such a sum and each
/// of its parts have one use, so a driver regroups it in one way, however long it is and however it is spelt.
std::set<Ref> find_weighted_sums(const Kernel& kernel);

/// Says what a driver might regroup in a verbatim kernel, as a clause about the shader, or gives an empty string.
/// `kept` are the results that are sure to be used, even once the kernel is fused.
std::string find_regrouping(const Kernel& kernel, const Refs& kept, const std::set<Ref>& weighted_sums);

/// Tells whether the rounding may depend on whether the driver unrolls the shader's loops. It knows a counter or a
/// starting value only if it does, and it takes short cuts with what it knows.
bool depends_on_unrolling(const Kernel& kernel);

/// A driver turns `a + 0.1 < 0.9` into `a < 0.8` only if the sum has no other use. Pruning hides a sum that has one, so
/// such a comparison is safe either way.
bool compares_with_constant(const Code& code, const Node& node);

}  // namespace weft::ir
