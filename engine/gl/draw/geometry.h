#pragma once

#include <tuple>

#include "gl/draw/programs.h"
#include "gl/execute/plan_resources.h"
#include "gl/resources/buffers.h"
#include "gl/resources/posed_buffer.h"

namespace weft::opengl {

/// A VertexStream says where one location of a vertex shader is fed from.
struct VertexStream {
    GLuint location = 0;
    Handle buffer;
    std::size_t offset = 0;
    GLsizei stride = 0;
    GLint components = 0;
    GLenum stored_as = GL_FLOAT;
    bool read_as_integer = false;
    GLuint divisor = 0;

    auto operator<=>(const VertexStream&) const = default;
};

class VertexArray {
public:
    VertexArray(StateCache& state, Handle index_buffer, const std::vector<VertexStream>& streams);

    Handle handle() const { return array_.handle(); }

private:
    Object<Kind::vertex_array> array_;
};

/// A GeometryCache is the buffers that plans share.
struct GeometryCache {
    SharedCache<const MeshPart*, MeshBuffer> meshes;
    SharedCache<std::string, InstanceBuffer> instances;
    SharedCache<std::pair<Handle, std::vector<VertexStream>>, VertexArray> arrays;
    /// A time is told from others by its slot or, if it is constant, by its bits.
    SharedCache<std::tuple<const Animation*, Pace, std::uint64_t>, PoseClock> clocks;
    SharedCache<std::pair<const PartRig*, const PoseClock*>, PosedBuffer> posed;

    std::shared_ptr<PosedBuffer> posed_at(const DrawCall& call, Scalar time);
    void sweep();
};

/// Feeds a call's vertices and instances to its program.
class Geometry {
public:
    Geometry(Device& device, GeometryCache& cache, const Plan& plan, const DrawCall& call,
             const LinkedProgram& program);

    /// Returns how many draw calls it took.
    std::size_t draw(StateCache& state, const PlanResources& resources, const Numbers& numbers);
    /// Returns the depth that the call is sorted by. The call must have a `depth_row`.
    double depth(const Numbers& numbers);

private:
    struct Input {
        GLuint location;
        GlslType type;

        bool is_integer() const { return type.scalar == ScalarType::int32 || type.scalar == ScalarType::uint32; }
        /// Gives one column the same value at every vertex.
        void hold(int column, const std::array<double, 4>& value) const;
        /// Returns the streams that feed it elements of that type, one for each instance, with no buffer yet.
        std::vector<VertexStream> streams(AttributeType given, std::size_t offset, GLsizei stride) const;
    };
    struct ConstantInput : Input {
        std::array<double, 4> value;
    };
    struct InstanceInput : Input {
        const InstanceData* data;
        std::shared_ptr<InstanceBuffer> buffer;
        std::span<const std::uint32_t> elements;

        void add_streams(std::vector<VertexStream>& all) const;
        void hold_element_of(int instance) const;
    };

    void draw_one_by_one(int instances, const Numbers& numbers);

    const DrawCall* call_;
    std::shared_ptr<MeshBuffer> mesh_;
    std::shared_ptr<VertexArray> array_;
    std::vector<ConstantInput> constants_;
    std::vector<InstanceInput> instanced_;
    /// Another buffer may hold a version in each frame, so these are pointed at it before each draw.
    std::vector<std::pair<Id<Version>, VertexStream>> stored_;
    /// These are the posed vertices that it reads, with their times. The call's own time, if any, comes first.
    std::vector<std::pair<std::shared_ptr<PosedBuffer>, Scalar>> posed_;
    glm::vec3 still_center_{0};
};

}  // namespace weft::opengl
