#pragma once

#include <set>

#include "base/source.h"
#include "optimize/kernel/error.h"
#include "shader/source/tokens.h"

namespace weft::ir {

/// Says how far the constants in a shader's SPIR-V can be trusted.
///
/// glslang works out constant expressions in doubles, and a driver works them out in floats. So `TAU / 12.0` can be a
/// last bit apart in the two, and a loop that steps by it can run once more in one. The SPIR-V does not say which of
/// its constants were worked out, but the text does: only a number that is written there is certain.
class Literals {
public:
    explicit Literals(const MappedText& glsl);

    Error error_of(float constant) const;

    /// Tells whether a constant expression is rounded, as in `fract(sin(1.0) * 4e4)`, which leaves no bound at all.
    bool rounds_constant_expression() const { return rounds_constant_expression_; }

private:
    std::set<float> written_{0, 1};
    bool rounds_constant_expression_ = false;
    bool approximates_constant_expression_ = false;
};

/// Works out the sums and products of constants in a shader's text twice: in doubles as glslang does, and in floats as
/// a driver does. Gives the sizes of glslang's results that are not the driver's, such as 0.1 for `0.3 * (1.0 / 3.0)`.
/// It ignores scopes and what stands before an expression, so it may find too many.
std::set<float> disputed_constants(glsl::TokenSpan tokens);

/// Gives the value of a token that is a number.
double value_of(const glsl::Token& number);

}  // namespace weft::ir
