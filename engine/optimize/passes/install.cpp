#include "optimize/passes/install.h"

#include <algorithm>

#include <fmt/core.h>

#include "shader/compile.h"

namespace weft {
namespace {

/// Uniforms of one type are packed in one array of vectors, which the executor sets with one call.
constexpr int pack = 4;

std::string array_name(ScalarType type) { return fmt::format("weft_{}s", ir::type_name(type)); }

GlslType array_type(ScalarType type, int count) { return {type, pack, 1, (count + pack - 1) / pack}; }

/// Gives a pass the default vertex shader in the place of one that does the same.
void use_default_vertex_shader(Render& render, DrawCall& call) {
    call.program.front() = default_vertex_shader(Coverage::full_screen, false);
    call.vertex_inputs.clear();
    for (const Varying& input : call.program.front()->inputs) {
        call.vertex_inputs.push_back({input.driver_name, input.type, call.mesh->find(input.name)});
    }
    render.full_screen = true;
}

/// Puts the samplers that the text names first, in its order, and renumbers the kernel's textures to match.
void bind_samplers(DrawCall& call, const ir::KernelText& text) {
    std::vector<SamplerBinding> samplers;
    std::vector<ImageLayout> layouts;
    for (const std::uint32_t texture : text.textures) {
        const SamplerBinding& old = call.samplers[texture];
        samplers.push_back({ir::sampler_name(samplers.size()), old.version, old.sampling});
        layouts.push_back(call.fragment->kernel().textures[texture]);
    }
    for (const SamplerBinding& sampler : call.samplers) {
        if (is_used_earlier(call, sampler.driver_name)) samplers.push_back(sampler);
    }
    call.samplers = std::move(samplers);
    if (layouts.size() == call.fragment->kernel().textures.size() && std::ranges::is_sorted(text.textures)) return;

    ir::Kernel kernel = call.fragment->kernel();
    rebuild(kernel, [&](ir::Code& code, const ir::Node& node, const ir::Refs&) -> std::optional<ir::Ref> {
        if (node.op != ir::Op::texture) return std::nullopt;
        return code.leaf(node.op, node.type, std::ranges::find(text.textures, node.index) - text.textures.begin(), {});
    });
    kernel.textures = std::move(layouts);
    call.fragment->set_kernel(std::move(kernel));
}

void bind_uniforms(DrawCall& call, const ir::KernelText& text, const Literals& literals) {
    std::erase_if(call.uniforms,
                  [&](const UniformBinding& uniform) { return !is_used_earlier(call, uniform.driver_name); });
    append_uniforms(text, literals, call.uniforms);
}

}  // namespace

void append_uniforms(const ir::KernelText& text, const Literals& literals, std::vector<UniformBinding>& uniforms) {
    std::map<ScalarType, Scalars> arrays;
    for (std::size_t i = 0; i < literals.size(); ++i) {
        if (!literals[i]) arrays[text.placeholders[i].type].push_back(text.placeholders[i].value);
    }
    for (auto& [scalar_type, values] : arrays) {
        const GlslType type = array_type(scalar_type, static_cast<int>(values.size()));
        values.resize(type.components());
        uniforms.push_back({array_name(scalar_type), type, false, std::move(values)});
    }
}

std::string declare_sampler(std::size_t index, const ImageLayout& layout, const Sampling& sampling) {
    return fmt::format("uniform {} {};\n", sampling.compare ? "sampler2DShadow" : sampler_type(layout.shape),
                       ir::sampler_name(index));
}

PlaceholderText declare_placeholders(const std::vector<ScalarType>& types, const Literals& literals) {
    PlaceholderText text;
    std::map<ScalarType, int> counts;
    for (std::size_t i = 0; i < literals.size(); ++i) {
        const ScalarType type = types[i];
        const std::string variable = ir::type_name(type) + " " + ir::placeholder_name(i);
        if (const auto& literal = literals[i]) {
            text.locals += fmt::format("    const {} = {};\n", variable, ir::literal(*literal, type));
        } else {
            const int place = counts[type]++;
            text.locals +=
                fmt::format("    {} = {}[{}].{};\n", variable, array_name(type), place / pack, "xyzw"[place % pack]);
        }
    }
    for (const auto& [type, count] : counts) {
        const GlslType array = array_type(type, count);
        text.uniforms +=
            fmt::format("uniform {} {}[{}];\n", to_string(GlslType{type, pack}), array_name(type), array.array_length);
    }
    return text;
}

ShaderTemplate template_of(const DrawCall& call, const ir::KernelText& text) {
    const ir::Kernel& kernel = call.fragment->kernel();
    ShaderTemplate shader{.version = call.fragment->original->version,
                          .declarations = text.input_declarations,
                          .body = text.body,
                          .outputs = kernel.results.colors.size(),
                          .discards = kernel.code.value_of(kernel.results.discarded) != 0};
    for (std::size_t i = 0; i < text.textures.size(); ++i) {
        const std::uint32_t texture = text.textures[i];
        shader.declarations += declare_sampler(i, kernel.textures[texture], call.samplers[texture].sampling);
    }
    for (const ir::Placeholder& placeholder : text.placeholders) shader.placeholders.push_back(placeholder.type);
    return shader;
}

Literals all_literals(const ir::KernelText& text) {
    Literals literals;
    for (const ir::Placeholder& placeholder : text.placeholders) {
        literals.push_back(placeholder.may_be_literal ? std::optional(placeholder.value.value) : std::nullopt);
    }
    return literals;
}

std::shared_ptr<const Shader> assemble(const ShaderTemplate& shader, const Literals& literals) {
    const auto assembled = std::make_shared<Shader>();
    assembled->version = shader.version;
    assembled->discards = shader.discards;
    std::string text = fmt::format("#version {} core\n{}", shader.version, shader.declarations);
    for (std::size_t location = 0; location < shader.outputs; ++location) {
        Varying& output = assembled->outputs.emplace_back();
        output.name = output.driver_name = ir::output_name(location);
        output.used = true;
        output.type.rows = 4;
        output.location = static_cast<int>(location);
        text += fmt::format("layout(location = {}) out vec4 {};\n", location, output.name);
    }

    const auto [uniforms, locals] = declare_placeholders(shader.placeholders, literals);
    assembled->glsl.append_generated(fmt::format("{}{}\nvoid main() {{\n{}{}}}\n", text, uniforms, locals, shader.body),
                                     {});
    return assembled;
}

void install(Render& render, DrawCall& call, const ir::KernelText& text, const Literals& literals,
             std::shared_ptr<const Shader> shader) {
    if (call.fragment->plain_triangle && !render.full_screen) use_default_vertex_shader(render, call);
    bind_samplers(call, text);
    bind_uniforms(call, text, literals);
    call.program.back() = std::move(shader);
    call.fragment->is_installed = true;
    call.fragment->has_lost_literals = literals != all_literals(text);
}

}  // namespace weft
