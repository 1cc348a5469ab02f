#include "gl/driver/driver_limits.h"

#include <algorithm>

#include <fmt/format.h>

#include "gl/codes.h"
#include "shader/limits/limits.h"

namespace weft::opengl {
namespace {

class LimitCheck {
public:
    LimitCheck(const Plan& plan, const Step& step, const Capabilities& driver)
        : plan_(plan), step_(step), driver_(driver) {}

    void images(const std::vector<Id<Version>>& versions) const {
        for (const Id<Version> id : versions) {
            const Version& version = plan_.versions[id];
            if (version.layout.is_buffer()) {
                if (!driver_.compute || version.layout.bytes() <= driver_.storage_bytes) continue;
                fail(fmt::format("'{}' at {} bytes", version.name, version.layout.bytes()),
                     fmt::format("{} bytes", driver_.storage_bytes), "use a smaller count");
            }
            const ImageLayout& layout = version.layout.image();
            const auto [width, height] = layout.size;
            const bool is_cube = layout.shape == ImageShape::cube || layout.shape == ImageShape::cube_array;
            const bool is_volume = layout.shape == ImageShape::volume;
            if (layout.shape == ImageShape::cube_array && !driver_.cube_arrays)
                fail("an array of cubes, from OpenGL 4.0", "OpenGL " + driver_.version_text, "use a newer driver");
            count(layout.layers, is_volume ? driver_.volume_side : driver_.array_layers,
                  fmt::format("layers in '{}'", version.name), "use fewer");
            const int most = is_cube ? driver_.cube_side : is_volume ? driver_.volume_side : driver_.texture_side;
            if (std::max(width, height) <= most) continue;
            fail(fmt::format("'{}' at {}x{}", version.name, width, height), fmt::format("{} pixels a side", most),
                 "use a smaller size");
        }
    }

    void programs() const {
        for (const ProgramCall* call : calls_of(step_)) {
            for (const auto& shader : call->program) stage(*shader);
        }
    }

    void render(const Render& render) const {
        count(std::ssize(render.colors), driver_.color_targets, "colour targets", "split it into several passes");
        for (const TargetState& target : render.state.each_target) {
            if (target.blend.enabled() && target.blend != render.state.blend && !driver_.indexed_blending)
                fail("a blend for each target, from OpenGL 4.0", "OpenGL " + driver_.version_text,
                     "use a newer driver");
        }
        for (const DrawCall& call : render.calls) {
            const auto is_stored = [](const VertexBinding& input) {
                return std::holds_alternative<StoredAttribute>(input.source);
            };
            if (!call.instanced && std::ranges::any_of(call.vertex_inputs, is_stored))
                require_compute("a draw call for each stored instance");
            int locations = 0;
            for (const VertexBinding& input : call.vertex_inputs) locations += input.type.columns;
            count(locations, driver_.vertex_attributes, "vertex inputs", "pack them into vectors; a mat4 counts as 4");
            if (call.mesh->primitive == Primitive::patches) {
                count(call.mesh->patch_vertices, driver_.patch_vertices, "vertices in a patch", "use smaller patches");
            }
        }
    }

private:
    void require_compute(std::string_view need) const {
        if (!driver_.compute)
            fail(fmt::format("{}, from OpenGL 4.3", need), "OpenGL " + driver_.version_text, "use a newer driver");
    }

    void stage(const Shader& shader) const {
        if (shader.stage == Stage::compute) require_compute("compute shaders");
        if (!shader.blocks.empty()) require_compute("storage blocks");
        if (!shader.images.empty()) require_compute("image uniforms");
        const bool tessellates = shader.stage == Stage::tess_control || shader.stage == Stage::tess_evaluation;
        if (tessellates && !driver_.tessellation) {
            fail("tessellation, from OpenGL 4.0", "OpenGL " + driver_.version_text, "use a newer driver");
        }
        if (shader.version > driver_.glsl_version) {
            fail(fmt::format("GLSL {}", shader.version), fmt::format("GLSL {}", driver_.glsl_version),
                 fmt::format("write '#version {}' if the shader uses nothing newer", driver_.glsl_version));
        }
        count(std::ranges::count_if(shader.samplers, &Sampler::used), Capabilities::samplers(shader.stage),
              "samplers in one shader", "split it into several passes");
    }

    void count(std::ptrdiff_t needed, int most, std::string_view things, const char* hint) const {
        if (needed > most) fail(fmt::format("{} {}", needed, things), std::to_string(most), hint);
    }

    [[noreturn]] void fail(std::string_view need, std::string_view limit, std::string hint) const {
        const PassLabel pass = label_of(plan_, step_);
        throw Failure(code::driver_limit, pass.at,
                      fmt::format("{}'{}' needs {}, and the limit of this driver ({}) is {}",
                                  step_.passes.empty() ? "" : "pass ", pass.name, need, driver_.renderer, limit),
                      std::move(hint));
    }

    const Plan& plan_;
    const Step& step_;
    const Capabilities& driver_;
};

}  // namespace

PassLabel label_of(const Plan& plan, const Step& step) {
    if (!step.passes.empty()) return plan.passes[step.passes.front()];
    const std::vector<Id<Version>> written = written_by(step);
    return {written.empty() ? "" : plan.versions[written.front()].name};
}

void check_driver_limits(const Plan& plan, const Step& step, const Capabilities& capabilities) {
    const LimitCheck check(plan, step, capabilities);
    check.programs();
    check.images(written_by(step));
    check.images(read_by(step));
    if (const auto* render = std::get_if<Render>(&step.work)) check.render(*render);
}

void check_compiler_limits(const Shader& shader, const Capabilities& capabilities) {
    // These limits cannot be measured, since a probe that passed them would crash the driver.
    // The optimiser's shaders have no SPIR-V, and keep within limits of their own.
    if (capabilities.renderer.find("llvmpipe") == std::string::npos || shader.spirv.empty()) return;
    require_compilable_by_llvmpipe(shader);
    require_shallow_branches(shader);
}

}  // namespace weft::opengl
