#include "support.h"

#include <fmt/core.h>

#include "gl/draw/programs.h"
#include "support/gl.h"

namespace weft::test {

std::string Outcome::summary() const {
    std::string text;
    for (const Diagnostic& error : errors) {
        text += fmt::format("{}:{}:{} {}\n", std::filesystem::path(error.file).filename().string(), error.line,
                            error.column, error.message);
    }
    return text;
}

Outcome try_glsl(std::string text, Stage stage, std::vector<Define> defines, const std::filesystem::path& folder) {
    const auto file = std::make_shared<const SourceFile>(folder / "main.glsl", std::move(text));
    FileReader files;
    Diagnostics diagnostics;
    auto shader = compile_shader({stage, MappedText(file), folder, std::move(defines)}, files, diagnostics);
    return {std::move(shader), diagnostics.list()};
}

Shader compiled(std::string text, Stage stage, std::vector<Define> defines, const std::filesystem::path& folder) {
    const Outcome outcome = try_glsl(std::move(text), stage, std::move(defines), folder);
    REQUIRE(outcome.summary() == "");
    REQUIRE(outcome.shader);
    require_gl();
    CHECK_NOTHROW(opengl::CompiledStage(stage, outcome.shader->glsl));
    return *outcome.shader;
}

Diagnostic only_error(std::string text, Stage stage) {
    const Outcome outcome = try_glsl(std::move(text), stage);
    REQUIRE_MESSAGE(outcome.errors.size() == 1, outcome.summary());
    CHECK(!outcome.shader);
    return outcome.errors[0];
}

std::string fragment(std::string_view globals, std::string_view body) {
    return fmt::format("#version 330 core\nout vec4 color;\n{}\nvoid main() {{\n{}\n}}\n", globals, body);
}

}  // namespace weft::test
