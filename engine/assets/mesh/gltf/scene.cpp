#include "assets/mesh/gltf/scene.h"

#include <map>
#include <set>

#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>

#include "assets/mesh/gltf/accessors.h"

namespace weft::gltf {
namespace {

glm::dmat4 local_transform(const Document& document, const tinygltf::Node& node) {
    const auto has = [&](const std::vector<double>& values, std::size_t count, std::string_view key) {
        if (!values.empty() && values.size() != count)
            document.fail(fmt::format("a node's {} needs {} numbers", key, count));
        return !values.empty();
    };
    if (has(node.matrix, 16, "matrix")) return glm::make_mat4(node.matrix.data());
    glm::dmat4 transform(1);
    if (has(node.translation, 3, "translation"))
        transform = glm::translate(transform, glm::make_vec3(node.translation.data()));
    if (const std::vector<double>& q = node.rotation; has(q, 4, "rotation")) {
        transform *= glm::mat4_cast(glm::normalize(glm::dquat(q[3], q[0], q[1], q[2])));
    }
    return has(node.scale, 3, "scale") ? glm::scale(transform, glm::make_vec3(node.scale.data())) : transform;
}

std::vector<int> root_nodes(const Document& document) {
    const tinygltf::Model& model = document.model();
    if (!model.scenes.empty()) return document.item(model.scenes, std::max(model.defaultScene, 0), "scene").nodes;
    std::set<int> children;
    for (const tinygltf::Node& node : model.nodes) children.insert(node.children.begin(), node.children.end());
    std::vector<int> roots;
    for (int node = 0; node < std::ssize(model.nodes); ++node) {
        if (!children.contains(node)) roots.push_back(node);
    }
    return roots;
}

/// A skinned mesh ignores its own node. It keeps its bind pose here, and follows its first joint.
glm::dmat4 skin_transform(const Document& document, int index, const std::map<int, glm::dmat4>& of_nodes) {
    const tinygltf::Skin& skin = document.item(document.model().skins, index, "skin");
    const auto joint = skin.joints.empty() ? of_nodes.end() : of_nodes.find(skin.joints.front());
    if (joint == of_nodes.end()) return glm::dmat4(1);
    return skin.inverseBindMatrices < 0 ? joint->second
                                        : joint->second * read_first_matrix(document, skin.inverseBindMatrices);
}

}  // namespace

std::vector<MeshInstance> mesh_instances(const Document& document) {
    const tinygltf::Model& model = document.model();
    std::vector<MeshInstance> placed;
    for (int mesh = 0; model.nodes.empty() && mesh < std::ssize(model.meshes); ++mesh) placed.push_back({mesh});

    std::vector<std::pair<int, glm::dmat4>> waiting;
    const auto wait_for = [&](const std::vector<int>& nodes, const glm::dmat4& parent) {
        for (std::size_t i = nodes.size(); i > 0; --i) waiting.emplace_back(nodes[i - 1], parent);
    };
    wait_for(root_nodes(document), glm::dmat4(1));
    std::map<int, glm::dmat4> transforms;
    std::vector<int> with_meshes;
    while (!waiting.empty()) {
        const auto [index, parent] = waiting.back();
        waiting.pop_back();
        const tinygltf::Node& node = document.item(model.nodes, index, "node");
        const glm::dmat4 transform = parent * local_transform(document, node);
        if (!transforms.emplace(index, transform).second)
            document.fail(fmt::format("node {} has two parents, or is its own ancestor", index));
        if (node.mesh != -1) with_meshes.push_back(index);
        wait_for(node.children, transform);
    }
    for (const int index : with_meshes) {
        const tinygltf::Node& node = model.nodes[index];
        placed.push_back(
            {node.mesh, node.skin == -1 ? transforms[index] : skin_transform(document, node.skin, transforms)});
    }
    return placed;
}

}  // namespace weft::gltf
