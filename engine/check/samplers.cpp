#include <fmt/core.h>

#include "check/codes.h"
#include "check/rules.h"

namespace weft::rules {
namespace {

bool may_hold_depth(const Graph& graph, const Input& input) {
    if (const auto* texture = std::get_if<Id<Texture>>(&input.from)) {
        // A use may give it a depth attachment.
        return !graph.textures[*texture].has_own_image() && !graph.textures[*texture].optional;
    }
    const Attachment& attachment = graph.attachments[std::get<Id<Attachment>>(input.from)];
    return attachment.holds_depth() || !is_sound(attachment, {"format"});
}

void check_comparison(const Graph& graph, const Sampler& sampler, const Entry<Input>& entry, Diagnostics& diagnostics) {
    const Input& input = entry.value;
    if (input.broken) return;
    const auto report = [&](const Location& at, std::string_view but, std::string hint) {
        diagnostics.report(
            code::sampler_type, at,
            fmt::format("'{}' is a {} at {}, but {}", sampler.name, sampler.type_name, describe(sampler.at), but),
            std::move(hint));
    };
    if (!sampler.shadow) {
        if (!input.compare) return;
        report(input.place("compare"), "its input has \"compare\"",
               "declare it as a sampler2DShadow, or remove \"compare\" to read the depth itself");
    } else if (!may_hold_depth(graph, input)) {
        report(entry.at, "its input holds no depth",
               "read an attachment with a depth format, such as \"depth24\", or declare it as a sampler2D");
    } else if (!input.compare) {
        report(entry.at, "its input has no \"compare\"", R"(write it as { "from": ..., "compare": "less_equal" })");
    }
}

void report_missing(const DrawSite& site, const Sampler& sampler, Diagnostics& diagnostics) {
    const bool blames_draw = site.draw && site.draw->name.empty() && site.draw->has("inputs");
    diagnostics.report(code::missing_input, blames_draw ? site.draw->place("inputs") : site.pass.place("inputs"),
                       fmt::format("the sampler '{}' at {} has no input", sampler.name, describe(sampler.at)),
                       fmt::format(R"(add "inputs": {{ "{}": a texture or attachment }})", sampler.name));
}

}  // namespace

void check_samplers(const DrawSite& site, const Program& program, const Misspelt& misspelt, Diagnostics& diagnostics) {
    for (const auto& shader : program) {
        for (const Sampler& sampler : shader->samplers) {
            if (!sampler.used) continue;
            const SamplerSource source = find_source(site, sampler);
            if (sampler.kind == SamplerKind::unsupported) {
                diagnostics.report(
                    code::sampler_type, sampler.at,
                    fmt::format("a graph cannot feed the {} '{}'", sampler.type_name, sampler.name),
                    "use a sampler2D, sampler2DArray, samplerCube, samplerCubeArray, sampler3D or sampler2DMS");
            } else if (const auto* entry = std::get_if<const Entry<Input>*>(&source)) {
                check_comparison(site.graph, sampler, **entry, diagnostics);
            } else if (std::holds_alternative<Missing>(source) || sampler.type_name != "sampler2D") {
                if (!is_explained(site, "inputs", sampler.name, misspelt)) report_missing(site, sampler, diagnostics);
            }
        }
    }
}

void check_input_keys(const Graph& graph, const Entries<Input>& inputs, Diagnostics& diagnostics) {
    for (const auto& entry : inputs) {
        const Input& input = entry.value;
        const auto* texture = std::get_if<Id<Texture>>(&input.from);
        if (input.broken) continue;
        check_input_layer(graph, input, diagnostics);
        check_input_sampling(graph, input, diagnostics);
        if (!texture) continue;
        const auto report = [&](std::string_view key, std::string hint) {
            diagnostics.report(
                code::misplaced_key, input.place(key),
                fmt::format("\"{}\" is for attachments, but '{}' is a texture", key, graph.textures[*texture].name),
                std::move(hint));
        };
        if (input.previous) report("previous", "copy the texture to an attachment, and read that");
        if (!is_literally(input.level, {0})) {
            report("level", R"(for a smaller copy, set "filter": "mipmap" and read it with textureLod)");
        }
    }
}

}  // namespace weft::rules
