#include "gl/resources/posed_buffer.h"

#include <utility>
#include <vector>

namespace weft::opengl {
namespace {

/// The buffer gets new storage, so that the driver need not wait for the draws that read the old.
template <class Vector>
void stream_vectors(Handle buffer, const std::vector<Vector>& vectors, bool is_first) {
    if (vectors.empty()) return;
    const std::size_t bytes = vectors.size() * sizeof(Vector);
    glBindBuffer(GL_ARRAY_BUFFER, buffer.name);
    glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(bytes), vectors.data(), GL_STREAM_DRAW);
    if (is_first) check_allocation("a posed mesh", bytes);
}

}  // namespace

const Pose& PoseClock::at(double time) {
    if (time_ != time) pose_ = pose_at(*rig_, animation_, time);
    time_ = time;
    return pose_;
}

Handle PosedBuffer::require(PosedAttribute::Kind kind) {
    if (kind == PosedAttribute::Kind::position) return positions_.handle();
    const bool is_normal = kind == PosedAttribute::Kind::normal;
    if (!std::exchange(is_normal ? wanted_.normals : wanted_.tangents, true)) time_.reset();
    return is_normal ? normals_.handle() : tangents_.handle();
}

void PosedBuffer::update(double time) {
    if (time_ == time) return;
    const bool is_first = !std::exchange(time_, std::nullopt);
    pose_vertices(*part_, clock_->at(time), wanted_, vertices_);
    stream_vectors(positions_.handle(), vertices_.positions, is_first);
    stream_vectors(normals_.handle(), vertices_.normals, is_first);
    stream_vectors(tangents_.handle(), vertices_.tangents, is_first);
    time_ = time;
}

glm::vec3 PosedBuffer::center() const {
    Bounds bounds;
    bounds.add(vertices_.positions);
    return bounds.center();
}

}  // namespace weft::opengl
