#include <algorithm>

#include <fmt/core.h>

#include "import/binder.h"
#include "import/draft.h"
#include "import/shadertoy.h"

namespace weft {
namespace {

/// Some hosts set a uniform to the size of a texture. Returns GLSL for that size, or "" for any other uniform.
std::string size_expression(const Uniform& uniform, const Shader& shader) {
    const auto declares = [&](const std::string& name) { return shader.find_sampler(name) != nullptr; };
    if (uniform.name == "iChannelResolution" && to_string(uniform.type) == "vec3[4]") {
        return shadertoy::channel_resolutions([&](std::size_t i) { return declares(shadertoy::channel_name(i)); });
    }
    const std::string sampler = uniform.name.substr(0, uniform.name.rfind("Resolution"));
    return declares(sampler) && uniform.name.ends_with("Resolution") && to_string(uniform.type) == "vec2"
               ? fmt::format("vec2(textureSize({}, 0))", sampler)
               : "";
}

/// Only a sampler knows its image's size, so macros take the place of those uniforms. Each belongs after its
/// uniform's declaration or, if that is in an included file, before the line that first uses it.
Insertions size_macros(const Shader& shader, const std::shared_ptr<const SourceFile>& file, Sources& replaced) {
    Insertions macros;
    const std::string_view text = file->text();
    for (const Uniform& uniform : shader.uniforms) {
        const std::string size = size_expression(uniform, shader);
        if (size.empty()) continue;
        const std::size_t before =
            uniform.at.file == file ? text.find(';', uniform.at.offset) : text.rfind('\n', text.find(uniform.name));
        if (before == std::string::npos) continue;
        macros.emplace(before + 1, fmt::format("\n#define {} {}\n", uniform.name, size));
        replaced[uniform.name] = tree::list_of(std::vector<double>(uniform.type.components()));
    }
    return macros;
}

}  // namespace

void import_plain(Draft& draft) {
    const MappedText written(draft.file);
    const std::string name = draft.stem() + ".frag";
    draft.describe("", "");
    auto shader = draft.add_shader(Stage::fragment, name, {{written}});
    draft.require_no_errors();

    Sources replaced;
    if (const auto macros = size_macros(*shader, draft.file, replaced); !macros.empty()) {
        shader = draft.add_shader(Stage::fragment, name, {{with_insertions(written, macros)}});
        draft.require_no_errors();
    }

    // Unused samplers get textures too, so that `--input` goes on working while a line is commented out.
    Binder binder(draft);
    std::vector<Sampler> samplers = shader->samplers;
    std::stable_partition(samplers.begin(), samplers.end(),
                          [](const Sampler& sampler) { return sampler.name == "u_tex0"; });
    for (const Sampler& sampler : samplers) binder.image_for(sampler);

    Json pass = tree::object({{"fragment", name}});
    binder.bind(pass, {&shader, 1}, replaced);
    draft.add_pass(std::move(pass), 0);
}

}  // namespace weft
