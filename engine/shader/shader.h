#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/source.h"

namespace weft {

/// The stages are listed in the order that they run. A compute shader runs alone.
enum class Stage { vertex, tess_control, tess_evaluation, geometry, fragment, compute };

enum class ScalarType { boolean, int32, uint32, float32, float64 };

/// A GlslType is a scalar, vector or matrix, or an array of them.
struct GlslType {
    ScalarType scalar = ScalarType::float32;
    int rows = 1;  ///< This is a vector's length.
    int columns = 1;
    int array_length = 0;  ///< This is 0 if it is not an array.

    /// Returns how many numbers set it.
    int components() const { return rows * columns * (array_length > 0 ? array_length : 1); }
    bool operator==(const GlslType&) const = default;
};

/// Returns the type as GLSL spells it: "vec3", "float[5]".
std::string to_string(const GlslType& type);

/// A ShaderVariable is what uniforms, samplers, inputs and outputs have in common. Structs and blocks are listed member
/// by member.
struct ShaderVariable {
    /// This is what a graph calls it: "lights[0].color", "gl_LightSource[0].position", "a_position" for `gl_Vertex`.
    std::string name;
    /// This is what OpenGL calls it in `Shader::glsl`.
    std::string driver_name;
    /// This says whether code that `main` can reach refers to it.
    bool used = false;
    Location at;
};

struct Uniform : ShaderVariable {
    GlslType type;
    /// The numbers are column-major. There are none if it has no initialiser.
    std::vector<double> initialiser;
    std::string block;  ///< This names its uniform block, if it is in one.
    /// This is for a member of a block with an instance name, another name that a graph may use: "camera.view".
    std::string qualified_name;
    /// These elements of an array are never read, so they need no values.
    std::vector<int> unused_elements;
};

/// A SamplerKind is the shape of texture that a sampler or an image uniform takes.
enum class SamplerKind { texture_2d, array, cube, cube_array, texture_3d, multisampled, unsupported };

/// A LevelUse says which of a texture's levels a shader can reach through a sampler.
enum class LevelUse {
    first,
    automatic,  ///< The driver chooses, so it is the first level unless the filter is `mipmap`.
    chosen      ///< The shader names a level that may not be 0, or asks how many there are.
};

/// An array of samplers is listed element by element: "maps[0]".
struct Sampler : ShaderVariable {
    SamplerKind kind = SamplerKind::texture_2d;
    std::string type_name;  ///< This is spelt as in GLSL.
    ScalarType scalar = ScalarType::float32;
    bool shadow = false;
    LevelUse levels = LevelUse::first;
};

/// An ImageUniform is an `image2D` or the like. An array of them is listed element by element.
struct ImageUniform : ShaderVariable {
    std::string type_name;
    std::string format;  ///< This is spelt as in its `layout`, or is empty if it has none.
    bool writes = true;  ///< It is not `readonly`.
    SamplerKind kind = SamplerKind::texture_2d;
    ScalarType scalar = ScalarType::float32;
};

struct BlockMember {
    std::string name;  ///< This is empty for the element of an array that is not of structs.
    std::string type;  ///< This is spelt as in GLSL.
    int offset = 0;
};

/// A BlockLayout says where things lie in a buffer, in bytes: a header, and then elements from `start` on.
struct BlockLayout {
    std::vector<BlockMember> header;
    std::vector<BlockMember> element;
    int start = 0;
    int stride = 4;
};

/// A StorageBlock is a `buffer` block. Its elements are those of the array that ends it; with no such array, it is one
/// element.
struct StorageBlock : ShaderVariable {
    std::string instance_name;  ///< A graph may use this name too.
    BlockLayout layout;
    std::string array_name;     ///< This names the array that ends it, if one does.
    std::optional<int> length;  ///< This is empty if the array's length is left open.
    bool writes = true;         ///< It is not `readonly`.
};

enum class Interpolation { smooth, flat, noperspective };

/// A Varying is a stage's input or output, built-ins aside.
struct Varying : ShaderVariable {
    /// The type leaves out the outer array that tessellation and geometry stages have for each vertex.
    GlslType type;
    /// This is the author's `layout(location)`. A fragment output always has one, by default the first that is free.
    std::optional<int> location;
    Interpolation interpolation = Interpolation::smooth;
    /// It has one value for each patch, not for each vertex.
    bool patch = false;
};

/// A StagePrimitive is what a geometry shader takes, or a tessellation evaluation shader gives.
enum class StagePrimitive { points, lines, triangles, lines_adjacency, triangles_adjacency };

/// A Shader is one compiled stage.
struct Shader {
    Stage stage = Stage::fragment;
    /// The driver is given this, which is the author's text with its includes and macros expanded, and any legacy
    /// dialect made 3.30 core.
    MappedText glsl;
    int version = 330;
    /// This is the unoptimised OpenGL SPIR-V of `glsl`, with its names. It has only the functions that `main` can
    /// reach, and only the locations that the author gave, save that every fragment output has one.
    std::vector<std::uint32_t> spirv;

    std::vector<Uniform> uniforms;
    std::vector<Sampler> samplers;
    std::vector<ImageUniform> images;
    std::vector<StorageBlock> blocks;
    std::vector<Varying> inputs;
    std::vector<Varying> outputs;

    std::optional<StagePrimitive> primitive;
    std::array<int, 3> local_size{1, 1, 1};
    /// It can leave samples unwritten, by `discard` or `gl_SampleMask`.
    bool discards = false;
    bool uses_instance_id = false;
    /// If the last stage before the fragment's does not, points need `GL_PROGRAM_POINT_SIZE` off to have a size.
    bool writes_point_size = false;
    /// It reads a varying of the fixed-function pipeline, such as `gl_TexCoord` or `gl_Color`.
    bool reads_fixed_varyings = false;

    /// Returns the sampler that a graph calls `name`, or null.
    const Sampler* find_sampler(std::string_view name) const;
    /// Returns whether it declares that sampler, and code that `main` can reach reads it.
    bool reads_sampler(std::string_view name) const { return find_sampler(name) && find_sampler(name)->used; }
};

}  // namespace weft
