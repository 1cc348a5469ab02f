#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "graph/formulas.h"
#include "graph/program.h"

/// The steps of a Plan. Nothing here is left to look up, default or decide.
namespace weft {

struct Version;
struct InstanceData;
struct PassLabel;

/// Every uniform that a program uses has one, so no step depends on what an earlier one left in the program.
struct UniformBinding {
    std::string driver_name;
    GlslType type;
    bool in_block = false;
    Scalars value;  ///< `type.components()` numbers, column-major; whole where the type needs it.
};

struct SamplerBinding {
    std::string driver_name;
    Id<Version> version;  ///< Never multisampled.
    Sampling sampling;
};

struct VertexBinding {
    std::string driver_name;
    GlslType type;
    /// An attribute of the call's mesh, instance data, or a constant.
    std::variant<const VertexAttribute*, Id<InstanceData>, std::array<float, 4>> source;
};

struct DrawCall {
    Program program;
    std::vector<UniformBinding> uniforms;
    std::vector<SamplerBinding> samplers;
    std::shared_ptr<const MeshPart> mesh;
    std::vector<VertexBinding> vertex_inputs;
    Scalar instances{1};  ///< Whole, from 0 to the limit.
    /// False for one call for each instance, which gets its instance data as constant attributes.
    bool instanced = true;
};

struct StencilState {
    StencilMode mode;
    Scalar ref;  ///< Whole, from 0 to 255.
};

struct RasterState {
    /// x, y, width and height, in whole pixels. The sides are at least 0, and it may reach outside the targets.
    std::array<Scalar, 4> viewport;
    BlendMode blend;
    std::array<Scalar, 4> blend_constant;
    ColorMask color_mask = all_channels;
    Compare depth_test = Compare::always;
    bool depth_write = false;
    std::array<Scalar, 2> depth_bias;                    ///< Slope and constant.
    std::optional<std::array<StencilState, 2>> stencil;  ///< Front and back.
    Cull cull = Cull::none;
    FrontFace front_face = FrontFace::ccw;
    PolygonMode polygon = PolygonMode::fill;
};

/// An image that a step draws to. It starts as `over`, and then the parts that have a clear value are cleared whole.
struct Target {
    /// None if nothing that was there can show.
    std::optional<Id<Version>> over;
    /// The colour, or the depth in its first component.
    std::optional<std::array<Scalar, 4>> clear;
    std::optional<Scalar> clear_stencil;
    Id<Version> result;
};

/// Clears and draws. With no calls it only clears or copies.
struct Render {
    std::vector<Target> colors;  ///< Fragment output i goes to entry i.
    std::optional<Target> depth_stencil;
    RasterState state;
    std::vector<DrawCall> calls;
    /// Its one call is the full-screen triangle under the default vertex shader, with no stage but the fragment one
    /// after it. So `v_texcoord` spans the viewport.
    bool full_screen = false;
};

/// Averages a multisampled image's samples; of depth, takes one.
struct Resolve {
    Id<Version> source;
    Id<Version> result;
};

struct Step {
    /// The passes whose work it does, in the order that they ran. None for a clear or a resolve that they imply.
    std::vector<Id<PassLabel>> passes;
    std::variant<Render, Resolve> work;
};

/// The colour targets, then the depth and stencil one.
std::vector<const Target*> targets_of(const Render& render);
std::vector<Target*> targets_of(Render& render);

/// The versions that a step's shaders sample, or that it resolves. They may repeat.
std::vector<Id<Version>> sampled_by(const Step& step);
/// Those, and the versions that it draws over.
std::vector<Id<Version>> read_by(const Step& step);
std::vector<Id<Version>> written_by(const Step& step);

/// Whether it shades every pixel of targets of that size exactly once, and no test or `discard` can drop one.
bool shades_every_pixel(const Render& render, Extent size);
/// Whether nothing that a colour target of that layout held can show after it.
bool overwrites(const Render& render, const ImageLayout& target);

}  // namespace weft
