#include "shader/shader.h"

#include <array>

#include <fmt/core.h>

namespace weft {

std::string to_string(const GlslType& type) {
    constexpr std::array scalars{"bool", "int", "uint", "float", "double"};
    constexpr std::array prefixes{"b", "i", "u", "", "d"};
    const auto scalar = static_cast<std::size_t>(type.scalar);
    std::string text = scalars.at(scalar);
    if (type.columns > 1) {
        text = fmt::format("{}mat{}", prefixes.at(scalar), type.columns);
        if (type.rows != type.columns) text += fmt::format("x{}", type.rows);
    } else if (type.rows > 1) {
        text = fmt::format("{}vec{}", prefixes.at(scalar), type.rows);
    }
    return type.array_length > 0 ? fmt::format("{}[{}]", text, type.array_length) : text;
}

}  // namespace weft
