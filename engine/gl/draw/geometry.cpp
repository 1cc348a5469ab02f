#include "gl/draw/geometry.h"

#include "base/overloaded.h"
#include "gl/context/numbers.h"

namespace weft::opengl {
namespace {

constexpr int word_bytes = 4;

/// An ElementShape lays out an element: a mat4 as four vec4s, and all else as one column.
struct ElementShape {
    int rows;
    int columns;

    explicit ElementShape(AttributeType type)
        : rows(std::min(component_count(type), 4)), columns(component_count(type) / rows) {}
};

/// Sets up one location of the bound vertex array.
void feed(const VertexStream& stream, Handle buffer) {
    const auto* offset = reinterpret_cast<const void*>(stream.offset);
    glBindBuffer(GL_ARRAY_BUFFER, buffer.name);
    if (stream.read_as_integer) {
        glVertexAttribIPointer(stream.location, stream.components, stream.stored_as, stream.stride, offset);
    } else {
        glVertexAttribPointer(stream.location, stream.components, stream.stored_as, GL_FALSE, stream.stride, offset);
    }
    glVertexAttribDivisor(stream.location, stream.divisor);
    glEnableVertexAttribArray(stream.location);
}

}  // namespace

VertexArray::VertexArray(StateCache& state, Handle index_buffer, const std::vector<VertexStream>& streams) {
    state.bind_vertex_array(handle());
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, index_buffer.name);
    for (const VertexStream& stream : streams) {
        if (stream.buffer != Handle{}) feed(stream, stream.buffer);
    }
}

void GeometryCache::sweep() {
    meshes.sweep();
    instances.sweep();
    arrays.sweep();
    clocks.sweep();
    posed.sweep();
}

std::shared_ptr<PosedBuffer> GeometryCache::posed_at(const DrawCall& call, Scalar time) {
    const std::shared_ptr<const PartRig>& part = call.mesh->rig;
    const std::uint64_t identity = time.is_constant() ? std::bit_cast<std::uint64_t>(time.value) : time.slot;
    const auto clock = clocks.get({call.pose.animation, time.pace, identity}, part->rig, *call.pose.animation);
    return posed.get({part.get(), clock.get()}, part, clock);
}

void Geometry::Input::hold(int column, const std::array<double, 4>& value) const {
    const auto [x, y, z, w] = value;
    if (is_integer()) {
        glVertexAttribI4i(location + column, saturate(x), saturate(y), saturate(z), saturate(w));
    } else {
        glVertexAttrib4d(location + column, x, y, z, w);
    }
}

std::vector<VertexStream> Geometry::Input::streams(AttributeType given, std::size_t offset, GLsizei stride) const {
    const ElementShape shape(given);
    const bool holds_integers = given == AttributeType::integer;
    std::vector<VertexStream> columns(std::min(shape.columns, type.columns));
    for (GLuint column = 0; column < columns.size(); ++column) {
        columns[column] = {.location = location + column,
                           .offset = offset + std::size_t{column} * shape.rows * word_bytes,
                           .stride = stride,
                           .components = shape.rows,
                           .stored_as = holds_integers ? GL_INT : GL_FLOAT,
                           .read_as_integer = holds_integers && is_integer(),
                           .divisor = 1};
    }
    return columns;
}

void Geometry::InstanceInput::add_streams(std::vector<VertexStream>& all) const {
    const BufferAttribute& attribute = *data->attribute;
    for (VertexStream stream : streams(attribute.type, 0, component_count(attribute.type) * word_bytes)) {
        stream.buffer = buffer->handle();
        stream.divisor = attribute.divisor;
        all.push_back(stream);
    }
}

void Geometry::InstanceInput::hold_element_of(int instance) const {
    const BufferAttribute& attribute = *data->attribute;
    const ElementShape shape(attribute.type);
    std::size_t next = static_cast<std::size_t>(instance / attribute.divisor) * shape.columns * shape.rows;
    for (int column = 0; column < std::min(shape.columns, type.columns); ++column) {
        std::array<double, 4> value{0, 0, 0, 1};
        for (int row = 0; row < shape.rows; ++row) {
            const std::uint32_t bits = elements[next++];
            value[row] = attribute.type == AttributeType::integer
                             ? static_cast<double>(std::bit_cast<std::int32_t>(bits))
                             : std::bit_cast<float>(bits);
        }
        hold(column, value);
    }
}

Geometry::Geometry(Device& device, GeometryCache& cache, const Plan& plan, const DrawCall& call,
                   const LinkedProgram& program)
    : call_(&call), mesh_(cache.meshes.get(call.mesh.get(), call.mesh)) {
    if (call.pose.animation) posed_.emplace_back(cache.posed_at(call, call.pose.time), call.pose.time);
    if (call.depth_row) still_center_ = bounds_of(*call.mesh).center();
    std::vector<VertexStream> streams;
    for (const VertexBinding& binding : call.vertex_inputs) {
        const GLint location = program.location_of(binding.driver_name);
        if (location < 0) continue;
        const Input input{static_cast<GLuint>(location), binding.type};
        GLuint& used = device.footprint.vertex_attributes;
        used = std::max(used, input.location + input.type.columns);

        const auto from_mesh = [&](const VertexAttribute* attribute) {
            streams.push_back(
                {input.location, mesh_->handle(), mesh_->offset_of(*attribute), 0, attribute->components});
        };
        const auto from_instances = [&](Id<InstanceData> id) {
            const InstanceData& data = plan.instance_data[id];
            instanced_.push_back({input, &data, cache.instances.get(data.key)});
            if (call.instanced) instanced_.back().add_streams(streams);
        };
        const auto from_storage = [&](const StoredAttribute& stored) {
            for (const VertexStream& stream : input.streams(stored.type, stored.offset, stored.stride)) {
                streams.push_back(stream);
                stored_.emplace_back(stored.version, stream);
            }
        };
        const auto from_constant = [&](const std::array<float, 4>& value) {
            constants_.push_back({input, {value[0], value[1], value[2], value[3]}});
        };
        const auto from_pose = [&](const PosedAttribute& posed) {
            PosedBuffer& buffer = *posed_.emplace_back(cache.posed_at(call, posed.time), posed.time).first;
            const int components = posed.kind == PosedAttribute::Kind::tangent ? 4 : 3;
            streams.push_back({input.location, buffer.require(posed.kind), 0, 0, components});
        };
        std::visit(Overloaded{from_mesh, from_instances, from_storage, from_constant, from_pose}, binding.source);
    }
    array_ = cache.arrays.get({mesh_->handle(), streams}, device.state, mesh_->handle(), streams);
}

std::size_t Geometry::draw(StateCache& state, const PlanResources& resources, const Numbers& numbers) {
    const int instances = saturate(numbers[call_->instances]);
    if (instances <= 0) return 0;
    for (const auto& [buffer, time] : posed_) buffer->update(numbers[time]);
    state.bind_vertex_array(array_->handle());
    if (call_->mesh->primitive == Primitive::patches) state.set_patch_vertices(call_->mesh->patch_vertices);
    for (const ConstantInput& input : constants_) input.hold(0, input.value);

    for (const auto& [version, stream] : stored_) feed(stream, resources.buffer(version).handle());
    if (!call_->instanced) {
        draw_one_by_one(instances, numbers);
        return instances;
    }
    for (const InstanceInput& input : instanced_) input.buffer->upload(*input.data, numbers);
    call_->command ? mesh_->draw_indirect(resources.buffer(*call_->command).handle()) : mesh_->draw(instances);
    return 1;
}

double Geometry::depth(const Numbers& numbers) {
    glm::vec3 center = still_center_;
    if (!posed_.empty()) {
        const auto& [buffer, time] = posed_.front();
        buffer->update(numbers[time]);
        center = buffer->center();
    }
    const auto [x, y, z, w] = call_->depth_row.value();
    const double depth = numbers[x] * center.x + numbers[y] * center.y + numbers[z] * center.z + numbers[w];
    return std::isnan(depth) ? 0 : depth;
}

void Geometry::draw_one_by_one(int instances, const Numbers& numbers) {
    for (InstanceInput& input : instanced_) input.elements = input.buffer->elements(*input.data, numbers);
    for (int instance = 0; instance < instances; ++instance) {
        for (const InstanceInput& input : instanced_) input.hold_element_of(instance);
        stored_.empty() ? mesh_->draw(1) : mesh_->draw_instance(instance);
    }
}

}  // namespace weft::opengl
