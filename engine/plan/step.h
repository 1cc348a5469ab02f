#pragma once

#include <array>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <variant>
#include <vector>

#include "graph/program.h"
#include "graph/values/formulas.h"

/// These are the steps of a Plan. Nothing here is left to look up, default or decide.
namespace weft {

struct Animation;
struct Version;
struct InstanceData;
struct PassLabel;
class Fragment;

/// Every uniform that a program uses has a binding, so no step depends on what an earlier one left in the program.
struct UniformBinding {
    std::string driver_name;
    GlslType type;
    bool in_block = false;
    Scalars value;  ///< The numbers are in column-major order, and whole where the type needs it.
};

struct SamplerBinding {
    std::string driver_name;
    Id<Version> version;  ///< It is multisampled only for a `sampler2DMS`.
    Sampling sampling;
};

/// A StorageBinding is an image uniform or a storage block.
struct StorageBinding {
    std::string driver_name;
    Id<Version> version;  ///< If it `writes`, this is the result of one of its step's targets.
    bool writes = false;
};

/// A ProgramCall is a program, with all that it uses but vertices.
struct ProgramCall {
    Program program;
    std::vector<UniformBinding> uniforms;
    std::vector<SamplerBinding> samplers;
    std::vector<StorageBinding> images;
    std::vector<StorageBinding> blocks;
};

/// A StoredAttribute is an attribute of a version of a stored buffer. The distances are in bytes.
struct StoredAttribute {
    Id<Version> version;
    AttributeType type = AttributeType::real;
    int offset = 0;
    int stride = 0;
};

/// A PosedAttribute is an attribute of a call's mesh, as the call's animation has it at a time in seconds.
struct PosedAttribute {
    enum class Kind { position, normal, tangent };
    Kind kind = Kind::position;
    Scalar time;
};

struct VertexBinding {
    std::string driver_name;
    GlslType type;
    /// It is fed by an attribute of the call's mesh, instance data, a stored attribute, a constant, or a posed
    /// attribute.
    std::variant<const VertexAttribute*, Id<InstanceData>, StoredAttribute, std::array<float, 4>, PosedAttribute>
        source;
};

struct DrawCall : ProgramCall {
    std::shared_ptr<const MeshPart> mesh;
    std::vector<VertexBinding> vertex_inputs;
    Scalar instances{1};  ///< This is whole, from 0 to the limit.
    /// If this is false, each instance has a call of its own, and gets its instance data as constant attributes.
    bool instanced = true;
    /// This buffer has the arguments of an indirect draw, whose count of instances stands in for `instances`.
    std::optional<Id<Version>> command;
    /// While the plan is being optimised, this is what its fragment shader computes, if that is understood.
    std::shared_ptr<Fragment> fragment;

    struct Pose {
        const Animation* animation = nullptr;  ///< This is null for a still mesh. The mesh keeps it alive.
        Scalar time;
    };
    Pose pose;
    bool double_sided = false;  ///< No face is culled, whatever the step's state says.
    /// Neighbouring calls that have this are drawn from back to front. It is the row of the model-view-projection
    /// matrix that gives the depth of the part's centre.
    std::optional<std::array<Scalar, 4>> depth_row;
};

struct StencilState {
    StencilMode mode;
    Scalar ref;  ///< This is whole, from 0 to 255.
};

/// A TargetState says how one colour target takes a shader's output.
struct TargetState {
    BlendMode blend;
    ColorMask color_mask = all_channels;

    bool operator==(const TargetState&) const = default;
};

struct RasterState {
    /// This holds x, y, width and height, in whole pixels. The sides are at least 0, and it may reach outside the
    /// targets.
    std::array<Scalar, 4> viewport;
    BlendMode blend;
    std::array<Scalar, 4> blend_constant;
    ColorMask color_mask = all_channels;
    Compare depth_test = Compare::always;
    bool depth_write = false;
    std::array<Scalar, 2> depth_bias;                    ///< The slope comes first, and then the constant.
    std::optional<std::array<StencilState, 2>> stencil;  ///< The front face comes first.
    Cull cull = Cull::none;
    FrontFace front_face = FrontFace::ccw;
    PolygonMode polygon = PolygonMode::fill;
    /// This is empty unless the colour targets differ. Then `blend` is that of a target which blends, and `color_mask`
    /// has only the channels that all of them write.
    std::vector<TargetState> each_target;
};

/// A Target is an image or buffer that a step writes. It starts as `over`, and then the parts that have a clear value
/// are cleared whole.
struct Target {
    /// The step draws over this version. There is none if nothing that was there can show.
    std::optional<Id<Version>> over;
    /// This is the colour, or the depth in its first component.
    std::optional<std::array<Scalar, 4>> clear;
    std::optional<Scalar> clear_stencil;
    Id<Version> result;
};

/// A Barrier is a way of reaching memory that OpenGL does not order against what shaders store, unless it is told to.
enum class Barrier {
    texture_fetch,
    image_access,
    framebuffer,
    texture_update,
    storage,
    vertices,
    command,
    buffer_update
};

/// A Render clears and draws. With no calls it only clears or copies.
struct Render {
    std::vector<Target> colors;  ///< Fragment output i goes to entry i.
    std::optional<Target> depth_stencil;
    RasterState state;
    std::vector<DrawCall> calls;
    /// Its one call is the full-screen triangle under the default vertex shader, with no stage but the fragment one
    /// after it. So `v_texcoord` spans the viewport.
    bool full_screen = false;
    /// These are the images and buffers that its shaders store to.
    std::vector<Target> stores;
    /// See plan/barriers.h.
    std::set<Barrier> before, after;
};

/// Averages a multisampled image's samples; of depth, takes one.
struct Resolve {
    Id<Version> source;
    Id<Version> result;
};

/// Runs a compute shader.
struct Dispatch {
    ProgramCall call;
    std::vector<Target> targets;
    std::array<Scalar, 3> groups{{{1}, {1}, {1}}};  ///< This is whole, from 0 to the limit.
    /// `place_barriers` fills these in.
    std::set<Barrier> before, after;
};

/// Each layer and level of an attachment is a version of its own, but a sampler that sees several needs them in one
/// texture. A Gather puts them together there, or takes one out of such a texture. It usually copies nothing, because
/// the parts were drawn in their places: see plan/slots.h.
struct Gather {
    struct Piece {
        std::optional<Id<Version>> source;  ///< With none, the part is cleared.
        ImagePart from;
        ImagePart to;
    };

    /// The parts that no piece fills are those of its `over`.
    Target target;
    std::vector<Piece> pieces;
    std::array<Scalar, 4> clear;
};

struct Step {
    /// It does the work of these passes, in the order that they ran. A step that they only imply has none.
    std::vector<Id<PassLabel>> passes;
    std::variant<Render, Resolve, Dispatch, Gather> work;
};

/// Returns the colour targets, then the depth and stencil one.
std::vector<const Target*> targets_of(const Render& render);
std::vector<Target*> targets_of(Render& render);

/// Returns the targets of any step but a Resolve. Those of a Render are followed by its `stores`.
std::vector<const Target*> targets_of(const Step& step);
std::vector<Target*> targets_of(Step& step);

/// Returns its draw calls, or its compute shader.
std::vector<const ProgramCall*> calls_of(const Step& step);
std::vector<ProgramCall*> calls_of(Step& step);

/// An Access is one use of a version that leaves it as it is.
struct Access {
    Id<Version> version;
    Barrier by;
    bool mipmapped = false;
};
std::vector<Access> accesses_of(const Step& step);

/// Returns what a step's shaders read, or what it resolves or gathers. They may repeat.
std::vector<Id<Version>> sampled_by(const Step& step);
/// Returns all that `sampled_by` does, and the versions that the step draws over.
std::vector<Id<Version>> read_by(const Step& step);
std::vector<Id<Version>> written_by(const Step& step);

/// Returns whether it shades every pixel of targets of that size exactly once, and no test or `discard` can drop one.
bool shades_every_pixel(const Render& render, Extent size);
/// Returns whether nothing that a colour target of that layout held can show after it.
bool overwrites(const Render& render, const ImageLayout& target);

}  // namespace weft
