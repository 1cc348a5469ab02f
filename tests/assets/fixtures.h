#pragma once

#include <filesystem>
#include <initializer_list>
#include <string>
#include <string_view>

#include <doctest/doctest.h>

#include "assets/mesh/geometry.h"
#include "base/diagnostics.h"
#include "base/files.h"
#include "weft/image.h"

namespace weft::test {

using Rgba = std::array<float, 4>;

/// The values as they lie in memory.
template <class T = std::uint8_t>
std::string bytes_of(std::initializer_list<std::type_identity_t<T>> values) {
    return {reinterpret_cast<const char*>(values.begin()), values.size() * sizeof(T)};
}

inline Image image_of(Extent size, SampleType type, std::string_view samples) {
    const auto bytes = std::as_bytes(std::span(samples));
    return {size, type, {bytes.begin(), bytes.end()}};
}

/// The bytes of the file that save_image writes for that extension.
std::string encoded(const Image& image, std::string_view extension);

/// The problem that `work` must throw.
template <class Work>
Diagnostic failure_of(Work work) {
    try {
        work();
    } catch (const Failure& failure) {
        return failure.diagnostic();
    }
    FAIL_CHECK("nothing was thrown");
    return {};
}

inline bool mentions(const Diagnostic& diagnostic, std::string_view words) {
    return diagnostic.message.find(words) != std::string::npos;
}

glm::vec4 vertex_value(const MeshPart& part, std::string_view attribute, std::size_t vertex);
bool near(const glm::vec3& a, const glm::vec3& b);
/// Points out of a triangle's front, and is as long as its area.
glm::vec3 area_vector(const MeshPart& part, const Triangle& triangle);
float surface_area(const MeshPart& part);

}  // namespace weft::test
