#include "optimize/lift/uniforms.h"

namespace weft::ir {

Refs uniform_of(Code& code, const DrawCall& call, const Port& port) {
    const auto binding = std::ranges::find(call.uniforms, port.name, &UniformBinding::driver_name);
    if (binding == call.uniforms.end() || !port.type) return {};
    const ScalarType type = port.type->scalar;
    if (type == ScalarType::float64) throw Unsupported("it has a type that is not 32 bits wide");
    Refs scalars;
    scalars.reserve(binding->value.size());
    for (Scalar scalar : binding->value) {
        // The executor saturates an integer that does not fit, where shader arithmetic would wrap it.
        const Range fits = Range::of_type(type);
        if (binding->type.scalar == ScalarType::boolean) {
            scalar.value = scalar.value != 0 ? 1 : 0;
        } else if (type != ScalarType::float32) {
            scalar.value = std::isnan(scalar.value) ? 0 : std::clamp(scalar.value, fits.low, fits.high);
        }
        // A block's booleans are unsigned integers in SPIR-V.
        const Ref given = code.uniform(scalar, binding->type.scalar);
        scalars.push_back(binding->type.scalar == type ? given : code.make(Op::convert, type, {given}));
    }
    return scalars;
}

}  // namespace weft::ir
