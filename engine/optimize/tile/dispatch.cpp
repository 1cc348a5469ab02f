#include "optimize/tile/dispatch.h"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "optimize/driver/storage.h"
#include "optimize/passes/author_text.h"
#include "optimize/passes/install.h"
#include "shader/spirv/to_spirv.h"

namespace weft {
namespace {

constexpr int compute_version = 430;
constexpr int walks_in_group = 32;
constexpr int interleaved_blocks_in_group = 128;
constexpr std::array pixels_in_group{32, 8};

int ceil_divide(int a, int b) { return (a + b - 1) / b; }

bool has_samplers(const Workspace& workspace, std::size_t count) {
    return count <= most_compute_samplers && std::cmp_less_equal(count, workspace.driver.samplers());
}

std::string target_name(std::size_t index) { return fmt::format("weft_target{}", index); }

std::string declare_targets(std::size_t count) {
    std::string text;
    for (std::size_t i = 0; i < count; ++i) text += fmt::format("writeonly uniform image2D {};\n", target_name(i));
    return text;
}

/// Completes a call that has its samplers and uniforms.
Dispatch dispatch_of(ProgramCall call, std::string_view glsl, const std::vector<Target>& targets,
                     std::array<int, 2> groups) {
    const auto shader = std::make_shared<Shader>(Shader{.stage = Stage::compute, .version = compute_version});
    shader->glsl.append_generated(glsl, {});
    for (const SamplerBinding& binding : call.samplers) {
        Sampler& sampler = shader->samplers.emplace_back();
        sampler.name = sampler.driver_name = binding.driver_name;
        sampler.used = true;
    }
    call.program = {shader};
    Dispatch dispatch{std::move(call), {}, {{{1.0 * groups[0]}, {1.0 * groups[1]}, {1}}}};
    for (const Target& target : targets) {
        dispatch.call.images.push_back({target_name(dispatch.targets.size()), target.result, true});
        dispatch.targets.push_back({.result = target.result});
    }
    return dispatch;
}

/// Cuts the side that a block walks along into runs of about equal length, none much longer than `longest`.
int even_run(const Block& block, int longest) {
    const Extent size = block.kernel.raster.target;
    const int side = block.shape.axis == 0 ? size.width : size.height;
    return ceil_divide(ceil_divide(side, ceil_divide(side, longest)), block.shape.along) * block.shape.along;
}

/// The length is a uniform, and each pixel gets the same arithmetic wherever its run starts. So timing may choose it.
int run_of(const Workspace& workspace, const Block& block) {
    if (block.shape.is_interleaved) return block.shape.along;
    const std::optional<CopyTimes> times = copy_times(workspace);
    const bool wants_many = workspace.driver.compute().forced_compute.value_or(times && is_wide(*times));
    return wants_many ? even_run(block, std::max(8, 2 * (block.lead_in + block.lead_out))) : usual_run(block);
}

std::string walk_loop(const Block& block, const std::string& body) {
    const TileShape& shape = block.shape;
    const auto place = [&](const std::string& across, const std::string& along) {
        return shape.axis == 0 ? along + ", " + across : across + ", " + along;
    };
    std::string before = fmt::format("    int weft_length = weft_run;\n    ivec2 weft_start = ivec2({});\n",
                                     place(fmt::format("int(gl_GlobalInvocationID.x) * {}", shape.across),
                                           "int(gl_GlobalInvocationID.y) * weft_length"));
    std::string inside =
        fmt::format("    ivec2 weft_pixel = weft_start + ivec2({});\n    vec2 {} = vec2(weft_pixel) + 0.5;\n",
                    place("0", "weft_step"), walk_place_name);
    for (std::size_t i = 0; i < block.kernel.results.colors.size(); ++i) {
        if (i < block.stores.size()) {
            inside += fmt::format("    vec4 {};\n", ir::output_name(i));
        } else {
            before += fmt::format("    vec4 {} = vec4(0.0);\n", ir::output_name(i));
            inside += fmt::format("    vec4 {} = {};\n", carried_name(i), ir::output_name(i));
        }
    }
    inside += body;
    // A store outside the image has no effect, so only the ends of the run need a test.
    for (std::size_t i = 0; i < block.stores.size(); ++i) {
        const auto& [target, across, along] = block.stores[i];
        inside +=
            shape.is_interleaved ? "   " : fmt::format("    if (uint(weft_step + {}) < uint(weft_length))", along);
        inside += fmt::format(" imageStore({}, weft_pixel + ivec2({}), {});\n", target_name(target),
                              place(std::to_string(across), std::to_string(along)), ir::output_name(i));
    }
    // Even a loop of one round would nearly double llvmpipe's time.
    if (shape.is_interleaved) return before + "    const int weft_step = 0;\n" + inside;
    std::string text = fmt::format("{}    for (int weft_step = {}; weft_step < weft_length + {}; weft_step += {}) {{\n",
                                   before, -block.lead_in, block.lead_out, shape.along);
    for (const char c : inside) {
        if (text.back() == '\n') text += "    ";
        text += c;
    }
    return text + "    }\n";
}

/// Gives the statements that store those variables to a step's targets, rounded as drawing would round them.
std::string store_outputs(const Workspace& workspace, const Render& render, const std::vector<std::string>& outputs) {
    std::string text;
    for (std::size_t target = 0; target < outputs.size(); ++target) {
        const Format format = workspace.layout_of(render.colors[target].result).format;
        ir::Kernel rounding;
        ir::Color color;
        for (std::uint32_t i = 0; i < color.size(); ++i) {
            rounding.inputs.push_back({fmt::format("{}.{}", outputs[target], "xyzw"[i])});
            color.at(i) = rounding.code.leaf(ir::Op::input, ScalarType::float32, i, {});
        }
        // The result takes a location past the shader's own, whose names a generated shader already has.
        const ir::Ref unset = rounding.code.undefined(ScalarType::float32);
        rounding.results = {std::vector(outputs.size(), ir::Color{unset, unset, unset, unset}),
                            rounding.code.boolean(false)};
        Storage storage(rounding.code);
        rounding.results.colors.push_back(for_image_store(storage, color, format, workspace.driver));
        text += fmt::format("    {{\n    vec4 {0};\n{1}    imageStore({2}, weft_pixel, {0});\n    }}\n",
                            ir::output_name(outputs.size()), write_glsl(rounding).body, target_name(target));
    }
    return text;
}

}  // namespace

std::optional<CopyTimes> copy_times(const Workspace& workspace) {
    const ComputeModel& compute = workspace.driver.compute();
    if (workspace.options.one_frame || compute.forced_compute || !compute.time_copies) return std::nullopt;
    return compute.time_copies();
}

bool is_wide(const CopyTimes& times) { return times.computed < 0.1e-9; }

int usual_run(const Block& block) {
    // A processor fetches ahead along a row. Up a column, the next walk must come while the rows are still cached.
    const int idle = block.lead_in + block.lead_out;
    return even_run(block, block.shape.axis == 0 ? std::max(64, 12 * idle) : std::max(16, 8 * idle));
}

std::optional<Dispatch> walk_of(const Workspace& workspace, const Block& block, const std::vector<Target>& targets) {
    const ir::KernelText text = write_glsl(block.kernel);
    const Literals literals = all_literals(text);
    const auto uniforms = static_cast<std::size_t>(std::ranges::count(literals, std::optional<double>()));
    // A compute shader is promised half of the uniforms that a fragment shader is.
    if (!has_samplers(workspace, text.textures.size()) || uniforms > most_uniforms / 2) return std::nullopt;

    const int run = run_of(workspace, block);
    const int group = block.shape.is_interleaved ? interleaved_blocks_in_group : walks_in_group;
    ProgramCall call{.uniforms = {{"weft_run", {ScalarType::int32}, false, {{1.0 * run}}}}};
    append_uniforms(text, literals, call.uniforms);
    std::string declarations = declare_targets(targets.size());
    for (const std::uint32_t texture : text.textures) {
        const auto& [name, version, sampling] = block.samplers[texture];
        declarations += declare_sampler(call.samplers.size(), block.kernel.textures[texture], sampling);
        call.samplers.push_back({ir::sampler_name(call.samplers.size()), version, sampling});
    }
    std::vector<ScalarType> types(literals.size());
    std::ranges::transform(text.placeholders, types.begin(), &ir::Placeholder::type);
    const PlaceholderText placeholders = declare_placeholders(types, literals);
    const std::string glsl = fmt::format(
        "#version {} core\nlayout(local_size_x = {}) in;\n{}uniform int weft_run;\n{}\nvoid main() {{\n{}{}}}\n",
        compute_version, group, declarations, placeholders.uniforms, placeholders.locals, walk_loop(block, text.body));

    const auto [width, height] = block.kernel.raster.target;
    const bool walks_rows = block.shape.axis == 0;
    return dispatch_of(std::move(call), glsl, targets,
                       {ceil_divide(walks_rows ? height : width, group * block.shape.across),
                        ceil_divide(walks_rows ? width : height, run)});
}

std::optional<Dispatch> as_compute_shader(const Workspace& workspace, const Render& render) {
    const DrawCall& draw = render.calls[0];
    const Shader& shader = *draw.program.back();
    if (!has_samplers(workspace, draw.samplers.size())) return std::nullopt;
    int components = 0;
    for (const UniformBinding& uniform : draw.uniforms) components += uniform.type.components();
    if (components > static_cast<int>(most_uniforms / 2)) return std::nullopt;

    const Extent size = workspace.raster_of(render).target;
    const auto [directives, body] =
        embed(shader, "in out smooth", {{"main", "weft_shade"}, {"gl_FragCoord", "weft_frag_coord"}});
    // The minimum changes nothing, but keeps the driver from regrouping the 0.5 with the shader's arithmetic.
    std::string main =
        "    ivec2 weft_pixel = ivec2(gl_GlobalInvocationID.xy);\n"
        "    if (any(greaterThanEqual(vec2(weft_pixel), weft_size))) return;\n"
        "    weft_frag_coord = vec4(min(vec2(weft_pixel) + 0.5, weft_size), 0.5, 1.0);\n";
    if (body.find("v_texcoord") != std::string::npos) main += "    v_texcoord = weft_frag_coord.xy / weft_size;\n";
    main += "    weft_shade();\n";
    std::vector<std::string> outputs;
    for (std::size_t i = 0; i < render.colors.size(); ++i) {
        const auto output = std::ranges::find(shader.outputs, std::optional(static_cast<int>(i)), &Varying::location);
        if (output == shader.outputs.end() || output->type != GlslType{ScalarType::float32, 4}) return std::nullopt;
        outputs.push_back(output->driver_name);
    }
    main += store_outputs(workspace, render, outputs);
    const std::string glsl = fmt::format(
        "#version {} core{}\nlayout(local_size_x = {}, local_size_y = {}) in;\n{}uniform vec2 weft_size;\n"
        "vec4 weft_frag_coord;\n{}\n\nvoid main() {{\n{}}}\n",
        std::max(shader.version, compute_version), directives, pixels_in_group[0], pixels_in_group[1],
        declare_targets(render.colors.size()), body, main);
    // An author's text may have a name that is a keyword by now, or a derivative in a branch that is never taken.
    if (!draw.fragment->is_installed && glsl::to_spirv(Stage::compute, glsl).spirv.empty()) return std::nullopt;

    ProgramCall call = draw;
    call.uniforms.push_back({"weft_size", {ScalarType::float32, 2}, false, {{1.0 * size.width}, {1.0 * size.height}}});
    return dispatch_of(std::move(call), glsl, render.colors,
                       {ceil_divide(size.width, pixels_in_group[0]), ceil_divide(size.height, pixels_in_group[1])});
}

}  // namespace weft
