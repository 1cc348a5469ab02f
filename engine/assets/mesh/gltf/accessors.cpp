#include "assets/mesh/gltf/accessors.h"

#include <algorithm>
#include <cstring>
#include <limits>

#include <glm/gtc/type_ptr.hpp>

namespace weft::gltf {
namespace {

/// This describes a run of elements in a buffer view.
struct Elements {
    int view;
    std::size_t offset;
    std::size_t count;
    int components;
    int component_type;
    bool normalized;
};

template <class Stored>
std::vector<double> unpack(const Document& document, int accessor, const Elements& elements) {
    const std::span<const unsigned char> bytes = document.view_bytes(elements.view);
    const std::size_t size = sizeof(Stored) * elements.components;
    const std::size_t stride = std::max(document.model().bufferViews[elements.view].byteStride, size);
    const std::size_t room = bytes.size() - std::min(elements.offset, bytes.size());
    if (elements.count > (room + stride - size) / stride) {
        document.fail(fmt::format("accessor {} runs past the end of its buffer view", accessor));
    }
    std::vector<double> values(elements.count * elements.components);
    for (std::size_t i = 0; i < values.size(); ++i) {
        Stored stored{};
        const std::size_t at = i / elements.components * stride + i % elements.components * sizeof stored;
        std::memcpy(&stored, &bytes[elements.offset + at], sizeof stored);
        values[i] = stored;
        if (std::is_integral_v<Stored> && elements.normalized) {
            values[i] = std::max(values[i] / std::numeric_limits<Stored>::max(), -1.0);
        }
    }
    return values;
}

std::vector<double> read_elements(const Document& document, int accessor, const Elements& elements) {
    switch (elements.component_type) {
        case TINYGLTF_COMPONENT_TYPE_BYTE: return unpack<std::int8_t>(document, accessor, elements);
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE: return unpack<std::uint8_t>(document, accessor, elements);
        case TINYGLTF_COMPONENT_TYPE_SHORT: return unpack<std::int16_t>(document, accessor, elements);
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT: return unpack<std::uint16_t>(document, accessor, elements);
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT: return unpack<std::uint32_t>(document, accessor, elements);
        case TINYGLTF_COMPONENT_TYPE_FLOAT: return unpack<float>(document, accessor, elements);
        default: document.fail(fmt::format("accessor {} has the component type {}", accessor, elements.component_type));
    }
}

std::vector<std::uint32_t> to_indices(const Document& document, int accessor, std::span<const double> values,
                                      std::size_t count) {
    std::vector<std::uint32_t> indices;
    indices.reserve(values.size());
    for (const double value : values) {
        if (!(value >= 0 && value < static_cast<double>(count))) {
            document.fail(fmt::format("accessor {} has the index {}, in a list of {}", accessor, value, count));
        }
        indices.push_back(static_cast<std::uint32_t>(value));
    }
    return indices;
}

/// A sparse accessor lists the elements that differ from those of its view, or from zero.
std::vector<double> read_values(const Document& document, int index, int components) {
    const tinygltf::Accessor& accessor = document.model().accessors[index];
    Elements elements{accessor.bufferView, accessor.byteOffset,    accessor.count,
                      components,          accessor.componentType, accessor.normalized};
    constexpr std::size_t most_zeros = 1 << 24;  // They take no room in the file, so nothing else bounds them.
    if (elements.view < 0 && elements.count > most_zeros) {
        document.fail(
            fmt::format("accessor {} has no buffer view, and is past the limit of {} elements", index, most_zeros));
    }
    std::vector<double> values =
        elements.view < 0 ? std::vector<double>(elements.count * components) : read_elements(document, index, elements);
    const auto& sparse = accessor.sparse;
    if (!sparse.isSparse) return values;

    elements.view = sparse.values.bufferView;
    elements.offset = sparse.values.byteOffset;
    elements.count = sparse.count;
    const std::vector<double> changes = read_elements(document, index, elements);
    const Elements places{sparse.indices.bufferView,
                          static_cast<std::size_t>(sparse.indices.byteOffset),
                          elements.count,
                          1,
                          sparse.indices.componentType,
                          false};
    const double* change = changes.data();
    for (const std::size_t place :
         to_indices(document, index, read_elements(document, index, places), accessor.count)) {
        std::copy_n(change, components, &values[place * components]);
        change += components;
    }
    return values;
}

int component_count(const Document& document, int accessor) {
    const int type = document.item(document.model().accessors, accessor, "accessor").type;
    if (type == TINYGLTF_TYPE_MAT2 || type == TINYGLTF_TYPE_MAT3 || type == TINYGLTF_TYPE_MAT4) {
        document.fail(fmt::format("accessor {} holds matrices, where vectors are needed", accessor));
    }
    return tinygltf::GetNumComponentsInType(type);
}

}  // namespace

VertexAttribute read_attribute(const Document& document, int accessor) {
    const int components = component_count(document, accessor);
    const std::vector<double> values = read_values(document, accessor, components);
    return {{}, components, {values.begin(), values.end()}};
}

std::vector<glm::dmat4> read_matrices(const Document& document, int accessor) {
    if (document.item(document.model().accessors, accessor, "accessor").type != TINYGLTF_TYPE_MAT4)
        document.fail(fmt::format("accessor {} holds no 4x4 matrices", accessor));
    const std::vector<double> values = read_values(document, accessor, 16);
    std::vector<glm::dmat4> matrices;
    for (std::size_t i = 0; i < values.size(); i += 16) matrices.push_back(glm::make_mat4(&values[i]));
    return matrices;
}

std::vector<std::uint32_t> read_indices(const Document& document, int accessor, std::size_t vertex_count) {
    if (component_count(document, accessor) != 1) {
        document.fail(fmt::format("accessor {} holds vectors, where indices are needed", accessor));
    }
    return to_indices(document, accessor, read_values(document, accessor, 1), vertex_count);
}

}  // namespace weft::gltf
