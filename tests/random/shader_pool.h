#pragma once

#include <span>
#include <string>
#include <string_view>

namespace weft::test {

/// The body of a fragment shader that sets `color`, from the samplers `a` and `b` if it reads that many, and from
/// `float k` (0 to 1) and `int n` (0 to 3).
struct PooledShader {
    int inputs;
    std::string_view body;

    std::string source() const;
};

std::span<const PooledShader> shader_pool();

}  // namespace weft::test
