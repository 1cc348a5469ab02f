#include "gl/context/state_cache.h"

#include "gl/context/enums.h"
#include "gl/context/numbers.h"

namespace weft::opengl {
namespace {

constexpr GLenum stencil_faces[] = {GL_FRONT, GL_BACK};

GLboolean to_boolean(bool on) { return on ? GL_TRUE : GL_FALSE; }

}  // namespace

void StateCache::forget() {
    known_ = {};
    units_.clear();
    uniform_buffers_.clear();
}

void StateCache::use_program(Handle program) {
    if (known_.program.change(program)) glUseProgram(program.name);
}

void StateCache::bind_vertex_array(Handle vertex_array) {
    if (known_.vertex_array.change(vertex_array)) glBindVertexArray(vertex_array.name);
}

void StateCache::draw_to(Handle framebuffer) {
    if (known_.draw_framebuffer.change(framebuffer)) glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer.name);
}

void StateCache::read_from(Handle framebuffer) {
    if (known_.read_framebuffer.change(framebuffer)) glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer.name);
}

void StateCache::bind_uniform_buffer(GLuint index, Handle buffer) {
    if (index >= uniform_buffers_.size()) uniform_buffers_.resize(index + 1);
    if (uniform_buffers_[index].change(buffer)) glBindBufferBase(GL_UNIFORM_BUFFER, index, buffer.name);
}

StateCache::Unit& StateCache::unit_at(GLuint unit) {
    if (unit >= units_.size()) units_.resize(unit + 1);
    return units_[unit];
}

void StateCache::activate(GLuint unit) {
    if (known_.active_unit.change(unit)) glActiveTexture(nth(GL_TEXTURE0, unit));
}

void StateCache::bind_texture(GLuint unit, Handle texture, Handle sampler, GLenum target) {
    Unit& known = unit_at(unit);
    if (known.texture.change(texture)) {
        activate(unit);
        glBindTexture(target, texture.name);
    }
    if (known.sampler.change(sampler)) glBindSampler(unit, sampler.name);
}

void StateCache::edit_texture(GLenum target, Handle texture) {
    activate(0);
    if (unit_at(0).texture.change(texture)) glBindTexture(target, texture.name);
}

void StateCache::set_raster(const RasterState& state, const Numbers& numbers) {
    std::array<int, 4> box{};
    for (std::size_t i = 0; i < box.size(); ++i) box[i] = saturate(numbers[state.viewport[i]]);
    if (known_.viewport.change(box)) glViewport(box[0], box[1], box[2], box[3]);
    set_color_mask(state.color_mask);
    set_blend(state, numbers);
    if (!state.each_target.empty()) set_each_target(state);
    set_depth(state, numbers);
    set_stencil(state, numbers);
    set_faces(state);
}

void StateCache::prepare_to_clear() {
    // NVIDIA checks the program in use against the bound textures even for a clear, and reports what does not fit.
    use_program({});
    set_color_mask(all_channels);
    set_depth_write(true);
    set_stencil_write_mask(0, 255);
}

void StateCache::set_srgb_conversion(bool on) {
    if (known_.srgb.change(on)) set_enabled(GL_FRAMEBUFFER_SRGB, on);
}

void StateCache::set_logic_copy(bool on) {
    if (known_.logic_copy.change(on)) set_enabled(GL_COLOR_LOGIC_OP, on);
}

void StateCache::set_program_point_size(bool on) {
    if (known_.program_point_size.change(on)) set_enabled(GL_PROGRAM_POINT_SIZE, on);
}

void StateCache::set_patch_vertices(int count) {
    if (known_.patch_vertices.change(count)) glPatchParameteri(GL_PATCH_VERTICES, count);
}

void StateCache::set_color_mask(const ColorMask& mask) {
    if (!known_.color_mask.change(mask)) return;
    glColorMask(to_boolean(mask[0]), to_boolean(mask[1]), to_boolean(mask[2]), to_boolean(mask[3]));
}

void StateCache::set_depth_write(bool on) {
    if (known_.depth_write.change(on)) glDepthMask(to_boolean(on));
}

void StateCache::set_stencil_write_mask(std::size_t face, int mask) {
    if (known_.stencil[face].write_mask.change(mask)) glStencilMaskSeparate(stencil_faces[face], mask);
}

void StateCache::set_blend(const RasterState& state, const Numbers& numbers) {
    const bool on = state.blend.enabled();
    if (known_.blending.change(on)) set_enabled(GL_BLEND, on);
    if (!on) return;
    if (known_.blend.change(state.blend)) {
        const auto& [color, alpha] = state.blend;
        glBlendFuncSeparate(to_gl(color.src), to_gl(color.dst), to_gl(alpha.src), to_gl(alpha.dst));
        glBlendEquationSeparate(to_gl(color.op), to_gl(alpha.op));
    }
    const auto constant = floats(state.blend_constant, numbers);
    if (known_.blend_constant.change(constant)) glBlendColor(constant[0], constant[1], constant[2], constant[3]);
}

/// This follows `set_blend`, which has given every target the mode of one that blends.
void StateCache::set_each_target(const RasterState& state) {
    for (GLuint i = 0; i < state.each_target.size(); ++i) {
        const auto& [blend, mask] = state.each_target[i];
        glColorMaski(i, to_boolean(mask[0]), to_boolean(mask[1]), to_boolean(mask[2]), to_boolean(mask[3]));
        if (!blend.enabled()) glDisablei(GL_BLEND, i);
        if (!blend.enabled() || blend == state.blend) continue;
        const auto& [color, alpha] = blend;
        glBlendFuncSeparatei(i, to_gl(color.src), to_gl(color.dst), to_gl(alpha.src), to_gl(alpha.dst));
        glBlendEquationSeparatei(i, to_gl(color.op), to_gl(alpha.op));
    }
    known_.color_mask = {};
    known_.blending = {};
    known_.blend = {};
}

void StateCache::set_depth(const RasterState& state, const Numbers& numbers) {
    // With the test off, OpenGL writes no depth either.
    const bool on = state.depth_test != Compare::always || state.depth_write;
    if (known_.depth_test.change(on)) set_enabled(GL_DEPTH_TEST, on);
    if (on) {
        if (known_.depth_function.change(state.depth_test)) glDepthFunc(to_gl(state.depth_test));
        set_depth_write(state.depth_write);
    }

    const auto bias = floats(state.depth_bias, numbers);
    const bool biasing = bias[0] != 0 || bias[1] != 0;
    if (known_.biasing.change(biasing)) {
        for (const GLenum mode : {GL_POLYGON_OFFSET_FILL, GL_POLYGON_OFFSET_LINE, GL_POLYGON_OFFSET_POINT}) {
            set_enabled(mode, biasing);
        }
    }
    if (biasing && known_.bias.change(bias)) glPolygonOffset(bias[0], bias[1]);
}

void StateCache::set_stencil(const RasterState& state, const Numbers& numbers) {
    const bool on = state.stencil.has_value();
    if (known_.stencil_test.change(on)) set_enabled(GL_STENCIL_TEST, on);
    if (!state.stencil) return;
    for (std::size_t face = 0; face < 2; ++face) {
        const StencilMode& mode = (*state.stencil)[face].mode;
        const int ref = saturate(numbers[(*state.stencil)[face].ref]);
        if (known_.stencil[face].test.change({mode, ref})) {
            glStencilFuncSeparate(stencil_faces[face], to_gl(mode.test), ref, mode.read_mask);
            glStencilOpSeparate(stencil_faces[face], to_gl(mode.fail), to_gl(mode.depth_fail), to_gl(mode.pass));
        }
        set_stencil_write_mask(face, mode.write_mask);
    }
}

void StateCache::set_cull(Cull cull) {
    if (!known_.cull.change(cull)) return;
    set_enabled(GL_CULL_FACE, cull != Cull::none);
    glCullFace(cull == Cull::front ? GL_FRONT : GL_BACK);
}

void StateCache::set_faces(const RasterState& state) {
    set_cull(state.cull);
    if (known_.front_face.change(state.front_face)) glFrontFace(state.front_face == FrontFace::cw ? GL_CW : GL_CCW);
    if (known_.polygon.change(state.polygon)) glPolygonMode(GL_FRONT_AND_BACK, to_gl(state.polygon));
}

}  // namespace weft::opengl
