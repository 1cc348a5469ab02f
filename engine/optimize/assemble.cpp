#include "optimize/assemble.h"

#include <fmt/core.h>

namespace weft {
namespace {

/// Uniforms of one type are packed in one array of vectors, which the executor sets with one call.
constexpr int pack = 4;

std::string array_name(ScalarType type) { return fmt::format("weft_{}s", ir::type_name(type)); }

GlslType array_type(ScalarType type, int count) { return {type, pack, 1, (count + pack - 1) / pack}; }

/// As wide as the author's, since drivers differ in what they store for the channels past that.
int output_width(const Fragment& fragment, int location) {
    int width = 0;
    const ir::Color& color = fragment.kernel.results.colors[location];
    for (int i = 0; i < std::ssize(color); ++i) {
        if (fragment.kernel.code[color.at(i)].op != ir::Op::undefined) width = std::max(i + 1, 2);
    }
    for (const Varying& output : fragment.written->outputs) {
        if (output.location == location && width > 0) width = std::max(width, output.type.rows);
    }
    return width;
}

}  // namespace

Shape shape_of(const Workspace& workspace, const DrawCall& call, const Fragment& fragment, const ir::Draft& draft) {
    Shape shape{fragment.written->version, draft.inputs, draft.body};
    for (std::size_t i = 0; i < call.samplers.size(); ++i) {
        if (!fragment.reads[i].any) continue;
        const SamplerBinding& sampler = call.samplers[i];
        const std::string_view type =
            sampler.sampling.compare ? "sampler2DShadow" : sampler_type(workspace.layout_of(sampler.version).shape);
        shape.declarations += fmt::format("uniform {} {};\n", type, ir::sampler_name(i));
    }
    for (const ir::Blank& blank : draft.blanks) shape.blanks.push_back(blank.type);
    for (int location = 0; location < std::ssize(fragment.kernel.results.colors); ++location) {
        shape.output_widths.push_back(output_width(fragment, location));
    }
    return shape;
}

std::shared_ptr<const Shader> assemble(const Shape& shape, const Literals& literals, bool discards) {
    const auto shader = std::make_shared<Shader>();
    shader->version = shape.version;
    shader->discards = discards;
    std::string text = fmt::format("#version {} core\n{}", shape.version, shape.declarations);
    for (int location = 0; location < std::ssize(shape.output_widths); ++location) {
        if (shape.output_widths[location] == 0) continue;
        Varying& output = shader->outputs.emplace_back();
        output.name = output.driver_name = ir::output_name(location);
        output.used = true;
        output.type.rows = shape.output_widths[location];
        output.location = location;
        text += fmt::format("layout(location = {}) out {} {};\n", location, to_string(output.type), output.name);
    }

    std::string blanks;
    std::map<ScalarType, int> counts;
    for (std::size_t i = 0; i < literals.size(); ++i) {
        const ScalarType type = shape.blanks[i];
        const std::string variable = ir::type_name(type) + " " + ir::blank_name(i);
        if (const auto& literal = literals[i]) {
            blanks += fmt::format("const {} = {};\n", variable, ir::literal(*literal, type));
        } else {
            const int place = counts[type]++;
            blanks += fmt::format("{} = {}[{}].{};\n", variable, array_name(type), place / pack, "xyzw"[place % pack]);
        }
    }
    for (const auto& [type, count] : counts) {
        text += fmt::format("uniform {} {};\n", to_string(array_type(type, count)), array_name(type));
    }
    shader->glsl.append_generated(fmt::format("{}void main() {{\n{}{}}}\n", text, blanks, shape.body), {});
    return shader;
}

void rebind(DrawCall& call, const Fragment& fragment, const std::vector<ir::Blank>& blanks, const Literals& literals) {
    const auto is_fragments_own = [&](const auto& binding) { return !is_used_earlier(call, binding.driver_name); };
    std::vector<SamplerBinding> samplers;
    for (std::size_t i = 0; i < call.samplers.size(); ++i) {
        const SamplerBinding& sampler = call.samplers[i];
        if (!is_fragments_own(sampler)) samplers.push_back(sampler);
        if (fragment.reads[i].any) samplers.push_back({ir::sampler_name(i), sampler.version, sampler.sampling});
    }
    call.samplers = std::move(samplers);

    std::erase_if(call.uniforms, is_fragments_own);
    std::map<ScalarType, Scalars> arrays;
    for (std::size_t i = 0; i < blanks.size(); ++i) {
        if (!literals[i]) arrays[blanks[i].type].push_back(blanks[i].value);
    }
    for (auto& [scalar_type, values] : arrays) {
        const GlslType type = array_type(scalar_type, static_cast<int>(values.size()));
        values.resize(type.components());
        call.uniforms.push_back({array_name(scalar_type), type, false, std::move(values)});
    }
}

}  // namespace weft
