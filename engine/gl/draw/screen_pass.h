#pragma once

#include <string_view>

#include "gl/draw/programs.h"
#include "weft/context.h"

namespace weft::opengl {

/// A ScreenPass is a full-screen shader of the executor's own, with `v_texcoord`, one sampler `source` and one `vec4
/// settings`. It may declare a second sampler, `table`, which reads texture unit 1. It is compiled when it is first
/// drawn.
class ScreenPass {
public:
    enum class Writes { color, depth };

    /// `main` is the fragment shader after those declarations, and outlives this.
    ScreenPass(Device& device, std::string_view main, Writes writes = Writes::color)
        : device_(device), main_(main), writes_(writes) {}

    void draw(Handle source, Filter filter, const Destination& destination, const std::array<float, 4>& settings = {});
    /// Draws over the whole of an image.
    void draw(Handle source, Filter filter, GpuImage& target, const std::array<float, 4>& settings = {});
    /// Blends over the whole of an image.
    void blend(Handle source, GpuImage& target, const BlendMode& mode, const std::array<float, 4>& constant);

private:
    struct Objects {
        Objects(Device& device, Stages stages);

        LinkedProgram program;
        Object<Kind::vertex_array> no_vertices;
        GLint settings;
        GLint table;
    };
    Objects& objects();
    void draw(Handle source, Filter filter, Handle framebuffer, const Destination& area,
              const std::array<float, 4>& settings, RasterState raster = {});

    Device& device_;
    std::string_view main_;
    Writes writes_;
    std::unique_ptr<Objects> objects_;
};

}  // namespace weft::opengl
