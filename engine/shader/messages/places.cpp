#include "shader/messages/places.h"

#include "shader/rewrite/rewrite.h"
#include "shader/source/declarations.h"

namespace weft::glsl {
namespace {

/// glslang appends the types of the parameters: "blur(vf2;".
std::string name_in_text(const Module& module, Word function) {
    const std::string name = module.name(function);
    return name.substr(0, name.find('('));
}

}  // namespace

std::string function_name(const Module& module, Word function) {
    const std::string name = name_in_text(module, function);
    return name.starts_with("weft_") && name.ends_with("main") ? "main" : as_written(name);
}

Location place_in_function(const Shader& shader, const Module& module, Word function, std::optional<int> loop) {
    TokenStore store;
    const Tokens tokens = store.scan(shader.glsl);
    const std::string name = name_in_text(module, function);
    for (const Declaration& declaration : find_declarations(tokens)) {
        if (declaration.kind != DeclarationKind::function || declaration.name != name) continue;
        const std::size_t open = closing_bracket(tokens, declaration.token + 1) + 1;
        if (token_at(tokens, open) != "{") continue;
        if (!loop) return tokens[declaration.token].at();
        int before = *loop;
        for (std::size_t i = open, close = closing_bracket(tokens, open); i < close; ++i) {
            if ((tokens[i] == "for" || tokens[i] == "while") && before-- == 0) return tokens[i].at();
        }
    }
    return shader.glsl.origin(0);
}

}  // namespace weft::glsl
