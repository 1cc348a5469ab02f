#include <algorithm>

#include "check/rules.h"

namespace weft::rules {

std::string_view describe(Stage stage) {
    switch (stage) {
        case Stage::vertex: return "vertex shader";
        case Stage::tess_control: return "tessellation control shader";
        case Stage::tess_evaluation: return "tessellation evaluation shader";
        case Stage::geometry: return "geometry shader";
        case Stage::fragment: return "fragment shader";
        case Stage::compute: break;
    }
    return "compute shader";
}

bool is_sound(const Node& node, std::initializer_list<std::string_view> keys) {
    return std::ranges::all_of(keys, [&](std::string_view key) { return node.is_sound(key); });
}

bool knows_coverage(const Pass& pass) { return pass.draws || pass.is_sound("draws"); }

std::optional<std::vector<double>> literal(const Value& value) {
    if (!value) return std::nullopt;
    std::vector<double> numbers;
    for (const Term& term : value.terms) {
        const double* number = std::get_if<double>(&term);
        if (!number) return std::nullopt;
        numbers.push_back(*number);
    }
    return numbers;
}

bool is_literally(const Value& value, const std::vector<double>& numbers) { return literal(value) == numbers; }

bool is_default(const Shader& shader, const Pass& pass) {
    if (shader.stage != Stage::vertex) return false;
    const Choice<ShaderText>& own = pass.shader(Stage::vertex);
    if (own.cases.empty()) return !own.value.text;
    const auto supplies = [&](Coverage coverage) {
        return &shader == default_vertex_shader(coverage, false).get() ||
               &shader == default_vertex_shader(coverage, true).get();
    };
    return pass.draws ? supplies(Coverage::draws) : supplies(Coverage::full_screen) || supplies(Coverage::cube_face);
}

}  // namespace weft::rules
