#include "import/plain.h"

#include <algorithm>

#include <fmt/core.h>

#include "import/binder.h"

namespace weft {
namespace {

/// glslViewer sets `u_tex0Resolution` to the size of `u_tex0`. A macro after its declaration does that here.
/// Returns the macros by the offsets where they belong.
std::multimap<std::size_t, std::string> size_macros(const Shader& shader, const std::shared_ptr<const SourceFile>& file,
                                                    Sources& replaced) {
    std::multimap<std::size_t, std::string> macros;
    for (const Sampler& sampler : shader.samplers) {
        const auto size = std::ranges::find(shader.uniforms, sampler.name + "Resolution", &Uniform::name);
        if (size == shader.uniforms.end() || size->at.file != file || to_string(size->type) != "vec2") continue;
        const std::size_t end = file->text().find(';', size->at.offset);
        if (end == std::string::npos) continue;
        macros.emplace(end + 1, fmt::format("\n#define {} vec2(textureSize({}, 0))\n", size->name, sampler.name));
        replaced[size->name] = tree::list({0, 0});
    }
    return macros;
}

MappedText with_insertions(const MappedText& text, const std::multimap<std::size_t, std::string>& insertions) {
    MappedText result;
    std::size_t done = 0;
    for (const auto& [offset, insertion] : insertions) {
        result.append(text, done, offset - done);
        result.append_generated(insertion, text.origin(offset));
        done = offset;
    }
    result.append(text, done);
    return result;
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

    // Unused samplers too, so that `--input` goes on working while a line is commented out.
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
