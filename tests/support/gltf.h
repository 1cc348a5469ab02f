#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

namespace weft::test {

template <class T>
std::string bytes_in(const std::vector<T>& values) {
    return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)};
}

/// Builds a glTF file. Tests write `file` as they please, and the functions here add the binary parts.
struct GltfBuilder {
    nlohmann::json file = {{"asset", {{"version", "2.0"}}}};
    std::string buffer;

    /// Adds an item to one of the file's lists, and returns its index.
    std::size_t add(const char* list, const nlohmann::json& item) {
        file[list].push_back(item);
        return file[list].size() - 1;
    }

    std::size_t add_view(const std::string& bytes) {
        const std::size_t offset = buffer.size();
        buffer += bytes + std::string(-bytes.size() % 4, '\0');
        return add("bufferViews", {{"buffer", 0}, {"byteOffset", offset}, {"byteLength", bytes.size()}});
    }

    /// Adds an accessor of floats, with `width` of them in each element.
    std::size_t add_floats(int width, const std::vector<float>& values) {
        const std::map<int, const char*> types{{1, "SCALAR"}, {2, "VEC2"}, {3, "VEC3"}, {4, "VEC4"}, {16, "MAT4"}};
        const std::size_t view = add_view(bytes_in(values));
        return add("accessors", {{"bufferView", view},
                                 {"componentType", 5126},
                                 {"type", types.at(width)},
                                 {"count", values.size() / width}});
    }

    /// Adds a channel to an animation, which it makes if that is new. `path` is "translation" or the like.
    void add_channel(int animation, int node, const std::string& path, const std::vector<float>& times,
                     const std::vector<float>& values, const char* interpolation = "LINEAR") {
        const std::size_t input = add_floats(1, times);
        const std::size_t output = add_floats(path == "weights" ? 1 : path == "rotation" ? 4 : 3, values);
        nlohmann::json& clip = file["animations"][animation];
        clip["channels"].push_back(
            {{"sampler", clip["samplers"].size()}, {"target", {{"node", node}, {"path", path}}}});
        clip["samplers"].push_back({{"input", input}, {"output", output}, {"interpolation", interpolation}});
    }

    std::string glb() {
        file["buffers"][0] = {{"byteLength", buffer.size()}};
        std::string text = file.dump();
        text.append(-text.size() % 4, ' ');
        const auto size = [](std::size_t bytes) { return bytes_in(std::vector{static_cast<std::uint32_t>(bytes)}); };
        return "glTF" + size(2) + size(28 + text.size() + buffer.size()) + size(text.size()) + "JSON" + text +
               size(buffer.size()) + std::string("BIN\0", 4) + buffer;
    }
};

}  // namespace weft::test
