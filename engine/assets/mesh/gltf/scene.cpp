#include "assets/mesh/gltf/scene.h"

#include <algorithm>

#include <glm/gtc/type_ptr.hpp>

#include "assets/mesh/geometry.h"
#include "assets/mesh/gltf/accessors.h"
#include "base/limits.h"

namespace weft::gltf {
namespace {

SceneNode read_node(const Document& document, const tinygltf::Node& source) {
    const auto has = [&](const std::vector<double>& values, std::size_t count, std::string_view key) {
        if (!values.empty() && values.size() != count)
            document.fail(fmt::format("a node's {} needs {} numbers", key, count));
        return !values.empty();
    };
    SceneNode node;
    if (has(source.matrix, 16, "matrix")) node.matrix = glm::make_mat4(source.matrix.data());
    if (has(source.translation, 3, "translation")) node.translation = glm::make_vec3(source.translation.data());
    if (const std::vector<double>& q = source.rotation; has(q, 4, "rotation"))
        node.rotation = glm::normalize(glm::dquat(q[3], q[0], q[1], q[2]));
    if (has(source.scale, 3, "scale")) node.scale = glm::make_vec3(source.scale.data());
    if (source.mesh == -1) return node;
    const tinygltf::Mesh& mesh = document.item(document.model().meshes, source.mesh, "mesh");
    const std::vector<double>& weights = source.weights.empty() ? mesh.weights : source.weights;
    node.weights.assign(weights.begin(), weights.end());
    return node;
}

/// Lists some nodes and all that descend from them, each before its children.
std::vector<std::size_t> descendants(const Document& document, const std::vector<int>& roots) {
    const std::vector<tinygltf::Node>& nodes = document.model().nodes;
    std::vector<std::size_t> order;
    std::vector<bool> seen(nodes.size());
    for (std::vector<int> waiting(roots.rbegin(), roots.rend()); !waiting.empty();) {
        const int index = waiting.back();
        waiting.pop_back();
        const std::vector<int>& children = document.item(nodes, index, "node").children;
        if (seen[index]) document.fail(fmt::format("node {} has two parents, or is its own ancestor", index));
        seen[index] = true;
        order.push_back(index);
        waiting.insert(waiting.end(), children.rbegin(), children.rend());
    }
    return order;
}

Rig read_hierarchy(const Document& document) {
    const std::vector<tinygltf::Node>& nodes = document.model().nodes;
    Rig rig;
    for (const tinygltf::Node& node : nodes) rig.nodes.push_back(read_node(document, node));
    for (std::size_t parent = 0; parent < nodes.size(); ++parent) {
        for (const int child : nodes[parent].children) {
            document.item(nodes, child, "node");
            rig.nodes[child].parent = parent;
        }
    }
    std::vector<int> roots;
    for (int node = 0; node < std::ssize(nodes); ++node) {
        if (!rig.nodes[node].parent) roots.push_back(node);
    }
    rig.parents_first = descendants(document, roots);
    if (rig.parents_first.size() != nodes.size()) document.fail("a node is its own ancestor");
    return rig;
}

std::vector<Joint> read_skin(const Document& document, int index) {
    const tinygltf::Skin& skin = document.item(document.model().skins, index, "skin");
    const std::vector<glm::dmat4> offsets = skin.inverseBindMatrices < 0
                                                ? std::vector(skin.joints.size(), glm::dmat4(1))
                                                : read_matrices(document, skin.inverseBindMatrices);
    if (skin.joints.empty() || offsets.size() < skin.joints.size()) {
        document.fail(fmt::format("skin {} has {} joints and {} inverse bind matrices", index, skin.joints.size(),
                                  offsets.size()));
    }
    std::vector<Joint> joints;
    for (const int node : skin.joints) {
        document.item(document.model().nodes, node, "node");
        joints.push_back({static_cast<std::size_t>(node), offsets[joints.size()]});
    }
    return joints;
}

/// Returns a joint for each copy of EXT_mesh_gpu_instancing, or one for the node itself. `total` counts the
/// copies of all nodes.
std::vector<Joint> read_copies(const Document& document, std::size_t node, std::size_t& total) {
    const tinygltf::Value& attributes =
        member(extension_of(document.model().nodes[node], "EXT_mesh_gpu_instancing"), "attributes");
    std::vector<SceneNode> copies;
    const auto read = [&](const char* name, const auto& assign) {
        if (!attributes.Has(name)) return;
        const int accessor = index_in(attributes, name);
        const std::size_t count = document.item(document.model().accessors, accessor, "accessor").count;
        if (count > limits::model_instances - total) document.fail_limit(limits::model_instances, "GPU instances");
        const VertexAttribute attribute = read_attribute(document, accessor);
        const std::vector<glm::vec4> values = vectors_of<glm::vec4>(&attribute);
        if (!copies.empty() && copies.size() != values.size())
            document.fail(fmt::format("the instances' attributes differ in length, at node {}", node));
        copies.resize(values.size());
        for (std::size_t i = 0; i < values.size(); ++i) assign(copies[i], glm::dvec4(values[i]));
    };
    read("TRANSLATION", [](SceneNode& copy, const glm::dvec4& value) { copy.translation = value; });
    read("SCALE", [](SceneNode& copy, const glm::dvec4& value) { copy.scale = value; });
    read("ROTATION",
         [](SceneNode& copy, const glm::dvec4& q) { copy.rotation = glm::normalize(glm::dquat(q.w, q.x, q.y, q.z)); });
    total += copies.size();
    if (copies.empty()) copies.emplace_back();
    std::vector<Joint> joints;
    joints.reserve(copies.size());
    for (const SceneNode& copy : copies) joints.push_back({node, local_transform(copy)});
    return joints;
}

}  // namespace

Scene read_scene(const Document& document) {
    const tinygltf::Model& model = document.model();
    Scene scene{read_hierarchy(document)};
    if (model.nodes.empty() && (model.scenes.empty() || model.scenes.front().nodes.empty())) {
        for (std::size_t mesh = 0; mesh < model.meshes.size(); ++mesh) {
            const std::vector<double>& weights = model.meshes[mesh].weights;
            scene.rig.nodes.push_back({.weights = {weights.begin(), weights.end()}});
            scene.rig.parents_first.push_back(mesh);
            scene.instances.push_back({static_cast<int>(mesh), mesh, {{mesh}}});
        }
        return scene;
    }
    const std::vector<std::size_t> shown =
        model.scenes.empty()
            ? scene.rig.parents_first
            : descendants(document, document.item(model.scenes, std::max(model.defaultScene, 0), "scene").nodes);
    std::size_t copies = 0;
    for (const std::size_t index : shown) {
        const tinygltf::Node& node = model.nodes[index];
        if (node.mesh == -1) continue;
        const bool skinned = node.skin != -1;
        scene.instances.push_back({node.mesh, index,
                                   skinned ? read_skin(document, node.skin) : read_copies(document, index, copies),
                                   skinned});
    }
    return scene;
}

}  // namespace weft::gltf
