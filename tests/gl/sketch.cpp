#include "gl/sketch.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <map>

#include "assets/image/pixels.h"
#include "plan/slots.h"
#include "support/gl.h"

namespace weft::test {
namespace {

std::shared_ptr<const Shader> fragment_shader(const std::string& color) {
    static std::map<std::string, std::shared_ptr<const Shader>> compiled;
    std::shared_ptr<const Shader>& shader = compiled[color];
    if (shader) return shader;
    const std::string text =
        "#version 400\nuniform sampler2D a, b; uniform float k; in vec2 v_texcoord; out vec4 color;\n"
        "void main() { vec2 uv = v_texcoord; color = " +
        color + "; }\n";
    FileReader files;
    Diagnostics diagnostics;
    shader =
        compile_shader({.text = MappedText(std::make_shared<SourceFile>("sketch.frag", text))}, files, diagnostics);
    if (!shader) throw Failure(diagnostics.list().front());
    return shader;
}

}  // namespace

Id<Version> Sketch::supplied() { return plan.versions.add({"supplied", layout, Version::Supplied{}}); }

Id<Version> Sketch::draw(const Pass& pass) {
    DrawCall call{{.program = {default_vertex_shader(Coverage::full_screen, false), fragment_shader(pass.color)},
                   .uniforms = {{"k", {}, false, {pass.k}}}},
                  full_screen_triangle()};
    for (const Varying& input : call.program.front()->inputs) {
        if (input.used) call.vertex_inputs.push_back({input.driver_name, input.type, call.mesh->find(input.name)});
    }
    for (const Id<Version> input : pass.inputs) {
        call.samplers.push_back({call.samplers.empty() ? "a" : "b", input, {pass.filter}});
    }
    Render render{.calls = {call}, .full_screen = true};
    constexpr BlendEquation add{BlendFactor::one, BlendFactor::one};
    if (pass.over) render.state.blend = {add, add};
    return add_step(std::move(render), {.over = pass.over});
}

Id<Version> Sketch::clear(const Rgba& value, int stencil) {
    Target target{.clear = std::array<Scalar, 4>{{{value[0]}, {value[1]}, {value[2]}, {value[3]}}}};
    if (has_stencil(layout.format)) target.clear_stencil = Scalar{1.0 * stencil};
    return add_step({}, target);
}

Id<Version> Sketch::add_step(Render render, Target target) {
    target.result = plan.versions.add({"image", layout});
    if (is_depth(layout.format)) {
        render.depth_stencil = target;
        render.state.depth_write = true;
    } else {
        render.colors = {target};
    }
    render.state.viewport = {{{0}, {0}, {1.0 * layout.size.width}, {1.0 * layout.size.height}}};
    plan.steps.push_back({{plan.passes.add({"sketch"})}, std::move(render)});
    return target.result;
}

Id<Version> Sketch::resolve(Id<Version> source) {
    ImageLayout single = plan.versions[source].layout.image();
    single.samples = 1;
    const Id<Version> result = plan.versions.add({"resolved", single});
    plan.steps.push_back({{}, Resolve{source, result}});
    return result;
}

Id<Version> Sketch::remembered(const std::string& key, double initial) {
    const Id<Version> before = plan.versions.add({key, layout, Version::Remembered{}});
    plan.memories.push_back({key, std::array<Scalar, 4>{{{initial}, {initial}, {initial}, {initial}}}, before, before});
    return before;
}

std::shared_ptr<const Plan> Sketch::finish(Id<Version> result) {
    plan.result = result;
    assign_slots(plan, Sharing::across_attachments);
    return std::make_shared<const Plan>(plan);
}

RunStatistics Bench::run(const std::shared_ptr<PreparedPlan>& plan, std::vector<double> numbers) {
    return executor.run(plan, {std::move(numbers)}, textures, options);
}

Image Bench::render(const std::shared_ptr<const Plan>& plan, std::vector<double> numbers) {
    run(executor.prepare(plan), std::move(numbers));
    return executor.read(plan->result);
}

std::shared_ptr<const Image> plain_image(Extent size, const Rgba& color) {
    Image image = blank_image(size, SampleType::float32);
    for (std::size_t at = 0; at < image.pixels.size(); at += sizeof color) {
        std::memcpy(&image.pixels[at], color.data(), sizeof color);
    }
    return std::make_shared<const Image>(std::move(image));
}

float distance(const Image& image, const Rgba& color) {
    float largest = 0;
    for (int y = 0; y < image.size.height; ++y) {
        for (int x = 0; x < image.size.width; ++x) {
            for (int i = 0; i < 4; ++i) {
                const float difference = std::abs(image.pixel(x, y)[i] - color[i]);
                largest = std::isnan(difference) ? INFINITY : std::max(largest, difference);
            }
        }
    }
    return largest;
}

}  // namespace weft::test
