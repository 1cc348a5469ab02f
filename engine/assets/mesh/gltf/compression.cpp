#include "assets/mesh/gltf/compression.h"

#include <algorithm>

#include <draco/compression/decode.h>
#include <meshoptimizer.h>

#include "base/limits.h"

namespace weft::gltf {
namespace {

/// The library asserts these rules of the extension's specification, so a file must be held to them first.
bool is_meshopt_layout(std::string_view mode, std::string_view filter, std::size_t count, std::size_t stride) {
    if (mode == "TRIANGLES" || mode == "INDICES")
        return (stride == 2 || stride == 4) && filter == "NONE" && (mode == "INDICES" || count % 3 == 0);
    if (mode != "ATTRIBUTES" || stride == 0 || stride % 4 != 0 || stride > 256) return false;
    return filter == "NONE" || filter == "EXPONENTIAL" || (filter == "OCTAHEDRAL" && stride <= 8) ||
           (filter == "QUATERNION" && stride == 8);
}

/// Returns what an integer of a normalised accessor is divided by.
float normalising_divisor(const tinygltf::Accessor& accessor) {
    switch (accessor.normalized ? accessor.componentType : TINYGLTF_COMPONENT_TYPE_FLOAT) {
        case TINYGLTF_COMPONENT_TYPE_BYTE: return 127;
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE: return 255;
        case TINYGLTF_COMPONENT_TYPE_SHORT: return 32767;
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT: return 65535;
        default: return 1;
    }
}

VertexAttribute read_draco_attribute(const draco::PointCloud& points, const draco::PointAttribute& source,
                                     const tinygltf::Accessor& accessor) {
    VertexAttribute attribute{.components = std::clamp<int>(source.num_components(), 1, 4)};
    attribute.values.resize(std::size_t{points.num_points()} * attribute.components);
    for (std::size_t point = 0; point < points.num_points(); ++point) {
        source.ConvertValue<float>(source.mapped_index(draco::PointIndex(point)),
                                   static_cast<std::int8_t>(attribute.components),
                                   &attribute.values[point * attribute.components]);
    }
    // Draco normalises only what its own stream marks, and encoders often leave that to the accessor.
    if (!source.normalized() && draco::IsDataTypeIntegral(source.data_type())) {
        for (float& value : attribute.values) value /= normalising_divisor(accessor);
    }
    return attribute;
}

}  // namespace

std::optional<std::vector<unsigned char>> decode_meshopt(const Document& document, int view) {
    const tinygltf::Value& extension = extension_of(document.model().bufferViews[view], "EXT_meshopt_compression");
    if (!extension.IsObject()) return std::nullopt;
    const auto size = [&](const char* key) {
        return static_cast<std::size_t>(
            std::clamp<double>(number_or(member(extension, key), 0), 0, limits::data_bytes));
    };
    const auto word = [&](const char* key) {
        const tinygltf::Value& value = member(extension, key);
        return value.IsString() ? value.Get<std::string>() : "NONE";
    };
    const std::string mode = word("mode");
    const std::string filter = word("filter");
    const std::size_t count = size("count");
    const std::size_t stride = size("byteStride");
    const auto packed =
        document.buffer_bytes(index_in(extension, "buffer"), size("byteOffset"), size("byteLength"), view);
    // No stream shrinks its data even a hundredfold, so a count past that is refused before it is allocated.
    if (!is_meshopt_layout(mode, filter, count, stride) || count == 0 || count * stride > 100 * packed.size())
        document.fail(fmt::format("the meshopt mode, filter, count and stride of buffer view {} do not fit", view));

    std::vector<unsigned char> bytes(count * stride);
    using Decoder = int (*)(void*, std::size_t, std::size_t, const unsigned char*, std::size_t);
    Decoder decode = meshopt_decodeVertexBuffer;
    if (mode == "TRIANGLES") decode = meshopt_decodeIndexBuffer;
    if (mode == "INDICES") decode = meshopt_decodeIndexSequence;
    if (decode(bytes.data(), count, stride, packed.data(), packed.size()) != 0)
        document.fail(fmt::format("the meshopt data of buffer view {} is damaged", view));
    if (filter == "OCTAHEDRAL") meshopt_decodeFilterOct(bytes.data(), count, stride);
    if (filter == "QUATERNION") meshopt_decodeFilterQuat(bytes.data(), count, stride);
    if (filter == "EXPONENTIAL") meshopt_decodeFilterExp(bytes.data(), count, stride);
    return bytes;
}

std::optional<DracoPrimitive> decode_draco(const Document& document, const tinygltf::Primitive& primitive) {
    const tinygltf::Value& extension = extension_of(primitive, "KHR_draco_mesh_compression");
    if (!extension.IsObject()) return std::nullopt;
    const int view = index_in(extension, "bufferView");
    const std::span<const unsigned char> bytes = document.view_bytes(view);
    draco::DecoderBuffer buffer;
    buffer.Init(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    // This gives a mesh too, where the stream holds one.
    const auto decoded = draco::Decoder().DecodePointCloudFromBuffer(&buffer);
    if (!decoded.ok()) {
        document.fail(
            fmt::format("the Draco data of buffer view {} is damaged ({})", view, decoded.status().error_msg_string()));
    }
    const draco::PointCloud& points = *decoded.value();
    DracoPrimitive result;
    for (const auto& [semantic, accessor] : primitive.attributes) {
        const int id = index_in(member(extension, "attributes"), semantic);
        if (id < 0) continue;
        const draco::PointAttribute* source = points.GetAttributeByUniqueId(id);
        if (!source) document.fail(fmt::format("the Draco data of buffer view {} has no {}", view, semantic));
        result.attributes[semantic] =
            read_draco_attribute(points, *source, document.item(document.model().accessors, accessor, "accessor"));
    }
    const auto* mesh = dynamic_cast<const draco::Mesh*>(&points);
    for (draco::FaceIndex face(0); mesh && face < mesh->num_faces(); ++face) {
        for (const draco::PointIndex& point : mesh->face(face)) result.indices.push_back(point.value());
    }
    if (std::ranges::any_of(result.indices, [&](std::uint32_t index) { return index >= points.num_points(); }))
        document.fail(fmt::format("the Draco data of buffer view {} has an index past its last vertex", view));
    return result;
}

}  // namespace weft::gltf
