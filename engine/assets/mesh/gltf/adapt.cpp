#include "assets/mesh/gltf/adapt.h"

#include <cstdint>
#include <cstring>
#include <string_view>

#include <nlohmann/json.hpp>

namespace weft::gltf {
namespace {

constexpr const char* plain_data_uri = "data:application/octet-stream;base64,";

/// Returns the objects in one of an object's lists.
std::vector<nlohmann::json*> objects_in(nlohmann::json& parent, const char* key) {
    std::vector<nlohmann::json*> objects;
    if (!parent.contains(key) || !parent[key].is_array()) return objects;
    for (nlohmann::json& item : parent[key]) {
        if (item.is_object()) objects.push_back(&item);
    }
    return objects;
}

bool has_extension(const nlohmann::json& object, const char* name) {
    return object.contains("extensions") && object["extensions"].contains(name);
}

void adapt_json(nlohmann::json& file, bool binary) {
    for (nlohmann::json* mesh : objects_in(file, "meshes")) {
        for (nlohmann::json* primitive : objects_in(*mesh, "primitives")) {
            if (has_extension(*primitive, "KHR_draco_mesh_compression")) primitive->erase("indices");
        }
    }
    bool is_binary_chunk = binary;  // Only a GLB's first buffer has data with no URI.
    for (nlohmann::json* buffer : objects_in(file, "buffers")) {
        if (has_extension(*buffer, "EXT_meshopt_compression") || (!buffer->contains("uri") && !is_binary_chunk))
            *buffer = {{"uri", std::string(plain_data_uri) + "AAAA"}, {"byteLength", 3}};
        is_binary_chunk = false;
    }
    for (nlohmann::json* image : objects_in(file, "images")) {
        auto* uri = image->contains("uri") ? (*image)["uri"].get_ptr<std::string*>() : nullptr;
        const std::size_t comma = uri && uri->starts_with("data:") ? uri->find(',') : std::string::npos;
        if (comma != std::string::npos) uri->replace(0, comma + 1, plain_data_uri);
    }
}

}  // namespace

void adapt_for_tinygltf(std::string& bytes) {
    // A GLB has its whole length at byte 8, the length of its JSON at byte 12, and that JSON from byte 20.
    const bool binary = bytes.starts_with("glTF");
    const std::size_t start = binary ? 20 : 0;
    auto length = static_cast<std::uint32_t>(bytes.size());
    if (binary) std::memcpy(&length, &bytes[12], sizeof length);
    const std::string_view text = std::string_view(bytes).substr(start, length);
    const auto mentions = [&](std::string_view part) { return text.find(part) != std::string_view::npos; };
    if (text.size() != length ||
        !(mentions("_compression") || mentions("webp;") || mentions("avif;") || mentions("ktx2;")))
        return;

    nlohmann::json file = nlohmann::json::parse(text, nullptr, false);
    if (!file.is_object()) return;
    adapt_json(file, binary);
    std::string adapted = file.dump();
    adapted.append(-adapted.size() % 4, ' ');
    bytes.replace(start, length, adapted);
    if (!binary) return;
    std::uint32_t whole = 0;
    std::memcpy(&whole, &bytes[8], sizeof whole);
    const std::uint32_t lengths[]{static_cast<std::uint32_t>(whole + adapted.size() - length),
                                  static_cast<std::uint32_t>(adapted.size())};
    std::memcpy(&bytes[8], lengths, sizeof lengths);
}

}  // namespace weft::gltf
