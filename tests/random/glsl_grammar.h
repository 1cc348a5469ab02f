#pragma once

#include <string>
#include <vector>

/// The grammar of random shaders. In a production, `$` and a letter stand for another expansion:
///
///     $f float    $p vec2    $v vec3    $i int    $b bool    $m mat2    $t a read of a texture
///     $u a float that is the same for every pixel    $B such a bool    $c a constant expression
///     $S a statement
///
/// The shader's writer supplies `$n`, a number, `$x`, a float in scope, `$F`, a call that gives a float,
/// `$K`, a block, `$L`, a block in a loop over `i`, and `$R`, a return. Every function has set
/// the variables x, y, p, c, j, t and s before its first statement.
namespace weft::test {

struct Rule {
    /// These end the recursion.
    std::vector<std::string> leaves;
    /// These are continuous, or jump only on exact numbers, so the optimiser can usually bound their errors.
    std::vector<std::string> tame;
    /// These jump, magnify rounding, have side effects, or are undefined for some operands.
    std::vector<std::string> wild;
};

const Rule& rule_for(char symbol);

}  // namespace weft::test
