#include "check/common.h"

#include <fmt/core.h>

namespace weft {

std::string_view describe(Stage stage) {
    constexpr std::string_view names[] = {"vertex shader", "tessellation control shader",
                                          "tessellation evaluation shader", "geometry shader", "fragment shader"};
    return names[static_cast<int>(stage)];
}

std::string describe(const Location& at) {
    return at ? fmt::format("{}:{}", at.file->path().filename().string(), at.line()) : "the shader";
}

std::string counted(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string_view key_of(Stage stage) {
    constexpr std::string_view keys[] = {"vertex", "tess_control", "tess_evaluation", "geometry", "fragment"};
    return keys[static_cast<int>(stage)];
}

bool is_sound(const Node& node, std::initializer_list<std::string_view> /*keys*/) { return !node.broken; }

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
    const Choice<ShaderText>& own = pass.shader(shader.stage);
    return own.cases.empty() && !own.value.text;
}

}  // namespace weft
