#include "gl/resources/buffers.h"

#include "gl/context/enums.h"
#include "gl/context/numbers.h"

namespace weft::opengl {
namespace {

void fill(Handle buffer, std::size_t bytes, const void* data, GLenum usage, std::string_view what) {
    glBindBuffer(GL_ARRAY_BUFFER, buffer.name);
    glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(bytes), data, usage);
    check_allocation(what, bytes);
}

template <class T>
void write(std::size_t offset, const std::vector<T>& values) {
    if (values.empty()) return;
    glBufferSubData(GL_ARRAY_BUFFER, static_cast<GLintptr>(offset), static_cast<GLsizeiptr>(values.size() * sizeof(T)),
                    values.data());
}

}  // namespace

MeshBuffer::MeshBuffer(std::shared_ptr<const MeshPart> part)
    : part_(std::move(part)),
      offsets_{part_->indices.size() * sizeof(std::uint32_t)},
      primitive_(to_gl(part_->primitive)),
      count_(static_cast<GLsizei>(part_->indices.empty() ? part_->vertex_count() : part_->indices.size())) {
    for (const VertexAttribute& attribute : part_->attributes) {
        offsets_.push_back(offsets_.back() + attribute.values.size() * sizeof(float));
    }
    fill(handle(), offsets_.back(), nullptr, GL_STATIC_DRAW, "a mesh");
    for (const VertexAttribute& attribute : part_->attributes) write(offset_of(attribute), attribute.values);
    write(0, part_->indices);
}

std::size_t MeshBuffer::offset_of(const VertexAttribute& attribute) const {
    return offsets_.at(&attribute - part_->attributes.data());
}

void MeshBuffer::draw(GLsizei instances) const {
    if (part_->indices.empty()) {
        glDrawArraysInstanced(primitive_, 0, count_, instances);
    } else {
        glDrawElementsInstanced(primitive_, count_, GL_UNSIGNED_INT, nullptr, instances);
    }
}

void MeshBuffer::draw_instance(GLuint index) const {
    if (part_->indices.empty()) {
        glDrawArraysInstancedBaseInstance(primitive_, 0, count_, 1, index);
    } else {
        glDrawElementsInstancedBaseInstance(primitive_, count_, GL_UNSIGNED_INT, nullptr, 1, index);
    }
}

void MeshBuffer::draw_indirect(Handle command) const {
    glBindBuffer(GL_DRAW_INDIRECT_BUFFER, command.name);
    part_->indices.empty() ? glDrawArraysIndirect(primitive_, nullptr)
                           : glDrawElementsIndirect(primitive_, GL_UNSIGNED_INT, nullptr);
}

void InstanceBuffer::follow(const InstanceData& data, const Numbers& numbers) {
    if (!refresh(arguments_, data.arguments, numbers) && attribute_ == data.attribute && table_ == data.table) return;
    attribute_ = data.attribute;
    table_ = data.table;
    buffer_is_fresh_ = false;
    elements_are_fresh_ = false;
}

void InstanceBuffer::upload(const InstanceData& data, const Numbers& numbers) {
    follow(data, numbers);
    if (buffer_is_fresh_) return;
    // The driver's copy is the only one that is kept: there may be tens of millions.
    const std::vector<std::uint32_t> words =
        elements_are_fresh_ ? std::move(elements_) : generate_elements(data, numbers);
    elements_ = std::vector<std::uint32_t>();
    elements_are_fresh_ = false;
    const GLenum usage = fastest_pace(data.arguments) == Pace::every_frame ? GL_STREAM_DRAW : GL_STATIC_DRAW;
    fill(handle(), words.size() * sizeof(std::uint32_t), words.data(), usage, "an instancing buffer");
    buffer_is_fresh_ = true;
}

std::span<const std::uint32_t> InstanceBuffer::elements(const InstanceData& data, const Numbers& numbers) {
    follow(data, numbers);
    if (!elements_are_fresh_) elements_ = generate_elements(data, numbers);
    elements_are_fresh_ = true;
    return elements_;
}

}  // namespace weft::opengl
