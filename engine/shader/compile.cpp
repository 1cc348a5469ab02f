#include "shader/compile.h"

#include <fmt/core.h>

#include "shader/codes.h"
#include "shader/compiler_log.h"
#include "shader/preprocess.h"
#include "shader/reflect.h"
#include "shader/to_spirv.h"

namespace weft {
namespace {

MappedText header(const glsl::Unit& unit) {
    MappedText text;
    text.append_generated(fmt::format("#version {} core\n", unit.version.core()), unit.start);
    for (const glsl::Directive& directive : unit.directives) text.append_generated(directive.text + '\n', directive.at);
    return text;
}

}  // namespace

std::shared_ptr<const Shader> compile_shader(const ShaderSource& source, FileReader& files, Diagnostics& diagnostics) {
    const std::size_t errors_before = diagnostics.error_count();
    const auto failed = [&] { return diagnostics.error_count() > errors_before; };
    try {
        glsl::TokenStore store;
        glsl::Unit unit = glsl::preprocess(source, store, files, diagnostics);
        if (failed()) return nullptr;
        auto shader = std::make_shared<Shader>(Shader{source.stage, header(unit), unit.version.core()});
        glsl::print(unit.tokens, shader->glsl);
        glsl::Compiled compiled = glsl::to_spirv(source.stage, shader->glsl.text());
        if (compiled.spirv.empty()) {
            report_compiler_log(compiled.log, shader->glsl, code::glsl, diagnostics);
            return nullptr;
        }
        shader->spirv = std::move(compiled.spirv);
        glsl::reflect(*shader, unit.tokens, diagnostics);
        return failed() ? nullptr : shader;
    } catch (const Failure& failure) {
        diagnostics.add(failure.diagnostic(), source.text.origin(0));
        return nullptr;
    }
}

}  // namespace weft
