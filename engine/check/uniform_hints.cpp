#include <vector>

#include <fmt/format.h>

#include "base/spelling.h"
#include "base/uniform_names.h"
#include "check/rules.h"
#include "graph/builtins.h"
#include "import/conventions.h"

namespace weft::rules {
namespace {

std::string entry_text(const Uniform& uniform, std::string_view value) {
    return fmt::format(R"(add "uniforms": {{ "{}": {} }})", uniform.name, value);
}

std::string rename_hint(const Uniform& uniform, std::string_view name, std::string_view value) {
    // Many hosts' normal matrix goes to view space.
    return fmt::format("did you mean '{}'{}? Rename it, or {}", name,
                       name == "u_normalMatrix" ? ", which takes normals to world space" : "",
                       entry_text(uniform, value));
}

/// Returns the hint for a name that other hosts give a value to, or nothing.
std::string host_hint(const Uniform& uniform) {
    const std::string type = to_string(uniform.type);
    const auto usual = usual_uniform(uniform.name);
    const bool is_builtin = usual && find_builtin(usual->builtin);
    if (is_builtin && usual->type == type) return rename_hint(uniform, usual->builtin, usual->value);
    if (usual && usual->builtin.empty() && usual->type == type) return entry_text(uniform, usual->value);
    if (const Convention* convention = find_convention(uniform); convention && !convention->value.empty())
        return entry_text(uniform, fmt::format(R"(["{}"])", fmt::join(convention->value, R"(", ")")));
    if (!usual || usual->type.starts_with("mat") != (uniform.type.columns > 1) || uniform.type.array_length > 0)
        return "";
    if (is_builtin)
        return fmt::format("Weft sets 'uniform {} {};': declare that in its place", usual->type, usual->builtin);
    if (uniform.type.columns == 1) return "";
    return "no built-in uniform is this matrix: compute it from 'u_modelMatrix', 'u_viewMatrix' and "
           "'u_projectionMatrix', or set it in \"uniforms\"";
}

}  // namespace

std::string missing_uniform_hint(const Uniform& uniform, std::span<const std::string> params) {
    if (std::string hint = host_hint(uniform); !hint.empty()) return hint;
    std::vector<std::string> names;
    if (uniform.type.columns == 1) names.assign(params.begin(), params.end());
    for (const BuiltinInfo& builtin : builtin_uniforms()) {
        if (builtin.type.components() == uniform.type.components()) names.emplace_back(builtin.name);
    }
    if (const auto near = closest_spelling(uniform.name, names)) return rename_hint(uniform, *near, '"' + *near + '"');
    return "set it in \"uniforms\", declare a param of that name, or give it an initialiser in the shader";
}

}  // namespace weft::rules
