#include "shader/shader.h"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

namespace weft {

namespace {

/// Returns a scalar type's name, and the prefix of its vectors and matrices.
std::pair<const char*, const char*> spelling_of(ScalarType type) {
    switch (type) {
        case ScalarType::boolean: return {"bool", "b"};
        case ScalarType::int32: return {"int", "i"};
        case ScalarType::uint32: return {"uint", "u"};
        case ScalarType::float32: return {"float", ""};
        case ScalarType::float64: break;
    }
    return {"double", "d"};
}

}  // namespace

std::string to_string(const GlslType& type) {
    const auto [scalar, prefix] = spelling_of(type.scalar);
    std::string text = scalar;
    if (type.columns > 1) {
        text = fmt::format("{}mat{}", prefix, type.columns);
        if (type.rows != type.columns) text += fmt::format("x{}", type.rows);
    } else if (type.rows > 1) {
        text = fmt::format("{}vec{}", prefix, type.rows);
    }
    return type.array_length > 0 ? fmt::format("{}[{}]", text, type.array_length) : text;
}

const Sampler* Shader::find_sampler(std::string_view name) const {
    const auto found = std::ranges::find(samplers, name, &Sampler::name);
    return found == samplers.end() ? nullptr : &*found;
}

}  // namespace weft
