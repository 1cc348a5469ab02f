#pragma once

#include <array>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <variant>

#include "graph/builtins.h"
#include "graph/declarations.h"

/// These are a graph's passes and their parts. docs/format.md says what each key means.
namespace weft {

struct Graph;

struct Input : Node {
    std::variant<Id<Texture>, Id<Attachment>> from;
    std::optional<Filter> filter;
    std::optional<Wraps> wrap;
    std::optional<BorderColor> border;
    std::optional<int> anisotropy;
    Value level = Value::of({0});
    Value layer;
    bool previous = false;
    std::optional<Compare> compare;
};

struct CameraValue {
    Id<Camera> camera;
    CameraPart part;
};
struct LutValue {
    Id<Texture> texture;
    LutPart part;
};

using UniformValue = std::variant<Value, Builtin, CameraValue, LutValue>;

/// Bindings are the values and images that a pass, a draw or a material gives its shaders.
struct Bindings {
    Entries<UniformValue> uniforms;
    Entries<Input> inputs;
};

struct MaterialOverride : Node, Bindings {
    Value when = Value::of({1});
};

/// An AnimationName picks one of a mesh's animations: by `index` if there is one, and else by `name`.
struct AnimationName {
    std::string name;
    Value index = Value::of({0});
    Location at;
};

/// A Playback is a draw's `animation`.
struct Playback : Node {
    Choice<AnimationName> name;
    Value time{{Variable{Variable::Kind::time}}, 1};
};

enum class Parts { all, opaque, blended };

struct Transform : Node {
    Value scale = Value::of({1});
    Value rotate = Value::of({0, 0, 0});
    Value translate = Value::of({0, 0, 0});
    std::optional<Ref<Camera>> parent;
};

/// A Draw puts one mesh into a pass. One with a name is an object, which several passes may share.
struct Draw : Declaration, Bindings {
    Choice<Ref<Model>> mesh;
    Value when = Value::of({1});
    Transform transform;
    std::variant<Value, Ref<Buffer>> instances = Value::of({1});
    Value instanced = Value::of({1});
    Entries<MaterialOverride> materials;
    Parts parts = Parts::all;
    std::optional<Playback> animation;
};

/// A ShaderText is a stage's GLSL, from a file or from the graph itself.
struct ShaderText {
    std::shared_ptr<const MappedText> text;  ///< This is null if the stage is absent or unreadable.
    std::filesystem::path folder;
    std::string file_name;  ///< This is empty if it is written in the graph.
    Location at;
};

struct Clear : Node {
    Value color;
    Value depth;
    Value stencil;
};

struct Blend : Node {
    BlendMode mode;
    Value constant = Value::of({0, 0, 0, 0});
    /// A list has an entry for each colour target. `mode` and `constant` then sum up the entries that blend.
    std::vector<Blend> each;
};

struct Depth : Node {
    std::optional<Compare> test;
    std::optional<bool> write;
    Value bias = Value::of({0, 0});
};

struct StencilFace : Node, StencilMode {
    Value ref = Value::of({0});
};

/// It is its own front face.
struct Stencil : StencilFace {
    StencilFace back;
};

struct Pass : Declaration, Bindings {
    Value when = Value::of({1});
    std::map<Stage, Choice<ShaderText>> shaders;
    Entries<Choice<std::string>> defines;
    Entries<std::string> attributes;
    std::vector<Ref<Attachment>> color;
    Value level = Value::of({0});
    Value layer;
    std::optional<Ref<Attachment>> depth_stencil;
    Clear clear;
    Choice<Blend> blend;
    Depth depth;
    std::optional<Stencil> stencil;
    Choice<Cull> cull;
    FrontFace front_face = FrontFace::ccw;
    Choice<PolygonMode> polygon;
    ColorMask color_mask = all_channels;
    /// A list has an entry for each colour target. `color_mask` then has the channels that any entry has.
    std::vector<ColorMask> color_masks;
    Value viewport = Value::of({0, 0, 1, 1});
    Choice<std::optional<Ref<Camera>>> camera;
    std::optional<std::vector<Ref<Draw>>> draws;  ///< A full-screen pass has none.
    Value threads;
    Entries<Input> images;
    Entries<Ref<Buffer>> storage;

    const Choice<ShaderText>& shader(Stage stage) const {
        static const Choice<ShaderText> absent;
        const auto found = shaders.find(stage);
        return found == shaders.end() ? absent : found->second;
    }
    bool computes() const { return has("compute"); }
    Compare depth_test() const { return depth.test.value_or(draws ? Compare::less : Compare::always); }
    bool writes_depth(const Blend& chosen) const {
        return depth_stencil && depth.write.value_or(draws && !chosen.mode.enabled());
    }
};

struct Use : Declaration {
    struct Output {
        Id<Attachment> inner;
        Ref<Attachment> outer;
    };

    std::shared_ptr<const Graph> graph;  ///< This is null only if it is broken.
    Value when = Value::of({1});
    Entries<Input> inputs;  ///< The keys are names of the used graph's textures.
    Entries<Value> params;  ///< The keys are names of the used graph's params.
    Ref<Attachment> color;
    Choice<Blend> blend;
    std::vector<Output> outputs;
    Choice<std::optional<Ref<Camera>>> camera;
};

struct Item;

struct Group : Declaration {
    Value when = Value::of({1});
    Value repeat;
    std::vector<Item> passes;
};

struct Item : std::variant<Pass, Group, Use> {
    using variant::variant;
};

}  // namespace weft
