#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "base/overloaded.h"
#include "check/codes.h"
#include "check/rules.h"
#include "graph/elements.h"

namespace weft::rules {
namespace {

bool is_real(const GlslType& type) { return type.scalar == ScalarType::float32 || type.scalar == ScalarType::float64; }

std::string declaration(const Uniform& uniform) {
    return fmt::format("'{}' is {} at {}", uniform.name, to_string(uniform.type), describe(uniform.at));
}

int length_of(const UniformValue& value) {
    return std::visit(Overloaded{[](const Value& numbers) { return numbers.size; },
                                 [](Builtin builtin) { return info(builtin).type.components(); },
                                 [](const CameraValue& camera) { return info(camera.part).components; },
                                 [](LutValue table) { return component_count(table.part); }},
                      value);
}

void check_entry(const Uniform& uniform, const Entry<UniformValue>& entry, Diagnostics& diagnostics) {
    const int given = length_of(entry.value);
    const int needed = uniform.type.components();
    if (given == 0 || given == needed) return;  // A value that could not be read has no numbers.
    diagnostics.report(code::uniform_type, entry.at,
                       fmt::format("{}, but its value has {}", declaration(uniform), counted(given, "number")),
                       needed == 1 ? "give it one number" : fmt::format("give it a flat list of {} numbers", needed));
}

/// Checks the entries that set single elements of an array, and returns whether there are any.
bool check_elements(const DrawSite& site, const Uniform& uniform, bool needs_all, Diagnostics& diagnostics) {
    const auto elements = find_elements(site, uniform);
    for (const auto& [index, entry] : elements) {
        Uniform element{{entry->name, {}, uniform.used, uniform.at}, uniform.type};
        element.type.array_length = 0;
        check_entry(element, *entry, diagnostics);
    }
    for (int i = 0; needs_all && !elements.empty() && i < uniform.type.array_length; ++i) {
        if (elements.contains(i) || std::ranges::binary_search(uniform.unused_elements, i)) continue;
        diagnostics.report(
            code::missing_uniform, elements.begin()->second->at,
            fmt::format("{}, but '{}[{}]' has no value", declaration(uniform), uniform.name, i),
            fmt::format("set it too, or give the whole of '{}' a value or an initialiser for the rest", uniform.name));
        break;
    }
    return !elements.empty();
}

void check_param(const DrawSite& site, const Uniform& uniform, const Param& param, Diagnostics& diagnostics) {
    const std::size_t given = param.default_value.size();
    if (param.broken || std::cmp_equal(given, uniform.type.components())) return;
    diagnostics.report(
        code::uniform_type, site.pass.place("uniforms"),
        fmt::format("{}, but the param of that name has {}", declaration(uniform), counted(given, "number")),
        fmt::format("make the types agree, or set '{}' in \"uniforms\"", uniform.name));
}

void check_builtin(const Uniform& uniform, Builtin builtin, Diagnostics& diagnostics) {
    const GlslType& given = info(builtin).type;
    if (given.components() == uniform.type.components() && (is_real(uniform.type) || !is_real(given))) return;
    diagnostics.report(
        code::uniform_type, uniform.at,
        fmt::format("the built-in uniform '{}' is {}, not {}", uniform.name, to_string(given), to_string(uniform.type)),
        fmt::format("declare it as 'uniform {} {};', or set it in \"uniforms\"", to_string(given), uniform.name));
}

void report_missing(const DrawSite& site, const Uniform& uniform, Diagnostics& diagnostics) {
    const std::string hint =
        is_worth_searching(diagnostics) ? missing_uniform_hint(uniform, site.graph.params.names()) : "";
    const std::string for_object =
        site.draw && !site.draw->name.empty() ? fmt::format(" for the object '{}'", site.draw->name) : "";
    const bool blames_draw = site.draw && site.draw->name.empty() && site.draw->has("uniforms");
    diagnostics.report(code::missing_uniform, blames_draw ? site.draw->place("uniforms") : site.pass.place("uniforms"),
                       fmt::format("the uniform '{}' ({} at {}) has no value{}", uniform.name, to_string(uniform.type),
                                   describe(uniform.at), for_object),
                       hint);
}

}  // namespace

void check_uniforms(const DrawSite& site, const Program& program, const Misspelt& misspelt, Diagnostics& diagnostics) {
    for (const auto& shader : program) {
        for (const Uniform& uniform : shader->uniforms) {
            const UniformSource source = find_source(site, uniform);
            const bool is_unset =
                std::holds_alternative<Missing>(source) && with_initialiser(program, uniform).initialiser.empty();
            const bool has_elements = check_elements(
                site, uniform, is_unset && uniform.used && !is_explained(site, "uniforms", uniform.name, misspelt),
                diagnostics);
            if (const auto* entry = std::get_if<const Entry<UniformValue>*>(&source)) {
                check_entry(uniform, **entry, diagnostics);
            } else if (!uniform.used || is_explained(site, "uniforms", uniform.name, misspelt)) {
                continue;
            } else if (const auto* param = std::get_if<Id<Param>>(&source)) {
                check_param(site, uniform, site.graph.params[*param], diagnostics);
            } else if (const auto* builtin = std::get_if<Builtin>(&source)) {
                check_builtin(uniform, *builtin, diagnostics);
            } else if (is_sound(site.graph, {"params"}) && is_unset && !has_elements) {
                report_missing(site, uniform, diagnostics);
            }
        }
    }
}

}  // namespace weft::rules
