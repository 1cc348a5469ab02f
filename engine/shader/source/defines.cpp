#include "shader/source/defines.h"

#include <algorithm>

#include <fmt/core.h>

#include "shader/codes.h"

namespace weft::glsl {

void define_version_macros(GlslVersion version, Macros& macros, TokenStore& store) {
    const auto define = [&](const char* name, int value) {
        macros.set(store.generate(name, {})[0], store.generate(std::to_string(value), {}));
    };
    define("__VERSION__", version.number);
    define("__FILE__", 0);
    if (version.es) define("GL_ES", 1);
    if (version.es || version.number >= 130) define("GL_FRAGMENT_PRECISION_HIGH", 1);
    if (!version.es && version.number >= 150) define("GL_core_profile", 1);
}

void add_define(const Define& define, Macros& macros, TokenStore& store, Diagnostics& diagnostics) {
    const auto scan = [&](std::string_view text) {
        MappedText mapped;
        mapped.append_generated(text, define.at);
        return store.scan(std::move(mapped));
    };
    const Tokens name = scan(define.name);
    if (name.size() != 1 || !name[0].is_identifier() || name[0] != define.name) {
        diagnostics.report(code::invalid_define, define.at, fmt::format("'{}' cannot be a macro's name", define.name),
                           "use letters, digits and '_', and do not start with a digit");
        return;
    }
    Tokens value = scan(define.value);
    if (std::ranges::any_of(value, [](const Token& token) { return token.text.starts_with('#'); })) {
        diagnostics.report(code::invalid_define, define.at,
                           fmt::format("the value of define '{}' cannot hold a '#'", define.name),
                           "put directives in the shader itself");
        return;
    }
    for (Token& token : value) token.starts_line = false;
    macros.set(name[0], std::move(value));
}

}  // namespace weft::glsl
