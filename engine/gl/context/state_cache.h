#pragma once

#include <array>
#include <optional>
#include <vector>

#include "gl/context/object.h"
#include "plan/step.h"

namespace weft::opengl {

/// Sets the OpenGL state that steps differ in, and skips each change that would change nothing.
class StateCache {
public:
    /// Assumes nothing from here on, as others may have used the context.
    void forget();

    void use_program(Handle program);
    void bind_vertex_array(Handle vertex_array);
    void draw_to(Handle framebuffer);
    void read_from(Handle framebuffer);
    void bind_uniform_buffer(GLuint index, Handle buffer);
    void bind_texture(GLuint unit, Handle texture, Handle sampler, GLenum target = GL_TEXTURE_2D);
    /// Binds a texture on the active unit, for calls that change or read it.
    void edit_texture(GLenum target, Handle texture);

    void set_raster(const RasterState& state, const Numbers& numbers);
    /// Lets a clear reach all channels, depth and stencil.
    void prepare_to_clear();
    /// Sets whether sRGB targets are encoded, and decoded for blending and blits.
    void set_srgb_conversion(bool on);
    /// Sets whether colours are stored by the logic operation GL_COPY, which changes none but turns blending off.
    void set_logic_copy(bool on);
    void set_cull(Cull cull);
    void set_program_point_size(bool on);
    void set_patch_vertices(int count);

private:
    template <class T>
    class Known {
    public:
        /// Records the value, and returns whether the driver must be told.
        bool change(const T& value) {
            if (value_ == value) return false;
            value_ = value;
            return true;
        }

    private:
        std::optional<T> value_;
    };
    struct Unit {
        Known<Handle> texture, sampler;
    };
    struct StencilFace {
        Known<std::pair<StencilMode, int>> test;
        Known<int> write_mask;
    };
    struct Settings {
        Known<Handle> program, vertex_array, draw_framebuffer, read_framebuffer;
        Known<GLuint> active_unit;
        Known<std::array<int, 4>> viewport;
        Known<bool> blending, depth_test, depth_write, biasing, stencil_test, srgb, logic_copy, program_point_size;
        Known<BlendMode> blend;
        Known<std::array<float, 4>> blend_constant;
        Known<ColorMask> color_mask;
        Known<Compare> depth_function;
        Known<std::array<float, 2>> bias;
        std::array<StencilFace, 2> stencil;
        Known<Cull> cull;
        Known<FrontFace> front_face;
        Known<PolygonMode> polygon;
        Known<int> patch_vertices;
    };

    Unit& unit_at(GLuint unit);
    void activate(GLuint unit);
    void set_color_mask(const ColorMask& mask);
    void set_depth_write(bool on);
    void set_stencil_write_mask(std::size_t face, int mask);
    void set_blend(const RasterState& state, const Numbers& numbers);
    void set_each_target(const RasterState& state);
    void set_depth(const RasterState& state, const Numbers& numbers);
    void set_stencil(const RasterState& state, const Numbers& numbers);
    void set_faces(const RasterState& state);

    Settings known_;
    std::vector<Unit> units_;
    std::vector<Known<Handle>> uniform_buffers_;
};

}  // namespace weft::opengl
