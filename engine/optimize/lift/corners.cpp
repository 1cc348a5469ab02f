
#include "optimize/lift/evaluate.h"
#include "optimize/lift/lift.h"

namespace weft::ir {
namespace {

constexpr std::size_t corner_count = 3;

Refs attribute_at(Code& code, const DrawCall& call, const Port& port, std::size_t corner) {
    if (port.name == "gl_VertexID") return {code.constant(static_cast<double>(corner), ScalarType::int32)};
    const auto input = std::ranges::find(call.vertex_inputs, port.name, &VertexBinding::driver_name);
    if (input == call.vertex_inputs.end() || input->type.columns > 1 || input->type.array_length > 0) return {};
    std::array<float, 4> value{0, 0, 0, 1};
    if (const auto* fixed = std::get_if<std::array<float, 4>>(&input->source)) {
        value = *fixed;
    } else if (const auto* attribute = std::get_if<const VertexAttribute*>(&input->source)) {
        const auto count = static_cast<std::size_t>((*attribute)->components);
        std::ranges::copy(std::span((*attribute)->values).subspan(corner * count, count), value.begin());
    } else {
        return {};
    }
    Refs scalars(input->type.rows);
    for (std::size_t i = 0; i < scalars.size(); ++i) scalars[i] = code.constant(value.at(i), input->type.scalar);
    return scalars;
}

/// `v_texcoord` is (0, 0), (2, 0) and (0, 2) at the corners.
std::optional<Plane> plane_through(const std::array<std::optional<double>, corner_count>& values) {
    const auto& [first, second, third] = values;
    if (!first || !second || !third) return std::nullopt;
    return Plane{*first, (*second - *first) / 2, (*third - *first) / 2};
}

}  // namespace

std::optional<Planes> follow_corners(const Listing& vertex_shader, const DrawCall& call) {
    Code code;
    std::array<Evaluation, corner_count> corners;
    try {
        for (std::size_t corner = 0; corner < corner_count; ++corner) {
            const auto supply = [&](const Port& port) {
                return port.is_input ? attribute_at(code, call, port, corner) : uniform_of(code, call, port);
            };
            const Environment environment{
                .supply = supply, .unroll_limit = 1'000, .skippable_unroll_limit = 1'000, .effort_limit = 20'000};
            corners.at(corner) = evaluate(vertex_shader, environment, code);
        }
    } catch (const Unsupported&) {
        return std::nullopt;
    }

    Planes planes;
    for (const auto& [name, scalars] : corners[0].outputs) {
        for (std::size_t i = 0; i < scalars.size(); ++i) {
            const auto at = [&, &name = name](std::size_t corner) {
                return code.value_of(corners.at(corner).outputs.at(name)[i]);
            };
            planes[name].push_back(plane_through({at(0), at(1), at(2)}));
        }
    }
    const std::vector<std::optional<Plane>> unmoved{Plane{-1, 2, 0}, Plane{-1, 0, 2}, Plane{0}, Plane{1}};
    return planes["gl_Position"] == unmoved ? std::optional(std::move(planes)) : std::nullopt;
}

}  // namespace weft::ir
