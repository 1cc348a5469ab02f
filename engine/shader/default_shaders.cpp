#include "base/codes.h"
#include "base/files.h"
#include "shader/compile.h"

namespace weft {
namespace {

std::shared_ptr<const Shader> compile_default(Coverage coverage, bool with_fixed_varyings) {
    FileReader files;
    const auto path = library_path(coverage == Coverage::draws ? "mesh.vert" : "fullscreen.vert");
    ShaderSource source{Stage::vertex, MappedText(files.text(path)), path.parent_path()};
    if (with_fixed_varyings) source.defines.push_back({"FIXED_VARYINGS", "1"});
    if (coverage == Coverage::cube_face) source.defines.push_back({"CUBE_FACE", "1"});
    Diagnostics diagnostics;
    auto shader = compile_shader(source, files, diagnostics);
    if (!shader) throw Failure(code::internal, {}, to_text(diagnostics.list().at(0)));
    return shader;
}

template <Coverage coverage, bool with_fixed_varyings>
std::shared_ptr<const Shader> compiled_once() {
    static const std::shared_ptr<const Shader> shader = compile_default(coverage, with_fixed_varyings);
    return shader;
}

}  // namespace

std::shared_ptr<const Shader> default_vertex_shader(Coverage coverage, bool with_fixed_varyings) {
    using enum Coverage;
    if (coverage == cube_face)
        return with_fixed_varyings ? compiled_once<cube_face, true>() : compiled_once<cube_face, false>();
    if (coverage == draws) return with_fixed_varyings ? compiled_once<draws, true>() : compiled_once<draws, false>();
    return with_fixed_varyings ? compiled_once<full_screen, true>() : compiled_once<full_screen, false>();
}

}  // namespace weft
