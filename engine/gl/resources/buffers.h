#pragma once

#include <span>
#include <vector>

#include "gl/context/object.h"
#include "plan/instances.h"

namespace weft::opengl {

/// A MeshBuffer is a mesh part's indices, and then its attributes, in one buffer.
class MeshBuffer {
public:
    explicit MeshBuffer(std::shared_ptr<const MeshPart> part);

    Handle handle() const { return buffer_.handle(); }
    /// Returns where one of the part's own attributes starts, in bytes.
    std::size_t offset_of(const VertexAttribute& attribute) const;
    void draw(GLsizei instances) const;
    /// Draws one instance, with the instanced attributes of that index.
    void draw_instance(GLuint index) const;
    /// Draws with the arguments that a buffer holds.
    void draw_indirect(Handle command) const;

private:
    std::shared_ptr<const MeshPart> part_;
    Object<Kind::buffer> buffer_;
    std::vector<std::size_t> offsets_;  ///< These are the offsets of each attribute, and then of the end.
    GLenum primitive_;
    GLsizei count_;
};

/// An InstanceBuffer is the elements of one instanced attribute, generated again only when what they depend on changes.
class InstanceBuffer {
public:
    Handle handle() const { return buffer_.handle(); }
    /// Makes the buffer hold this frame's elements.
    void upload(const InstanceData& data, const Numbers& numbers);
    /// This frame's elements, for calls that take them one at a time.
    std::span<const std::uint32_t> elements(const InstanceData& data, const Numbers& numbers);

private:
    /// Notes what the elements now depend on. If that has changed, both copies of them are stale.
    void follow(const InstanceData& data, const Numbers& numbers);

    std::shared_ptr<const BufferAttribute> attribute_;
    std::shared_ptr<const Table> table_;
    std::vector<double> arguments_;

    Object<Kind::buffer> buffer_;
    bool buffer_is_fresh_ = false;
    std::vector<std::uint32_t> elements_;
    bool elements_are_fresh_ = false;
};

}  // namespace weft::opengl
