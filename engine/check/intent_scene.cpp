#include <algorithm>
#include <cmath>

#include <fmt/core.h>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec3.hpp>

#include "check/codes.h"
#include "check/intent.h"
#include "check/rules.h"

namespace weft::rules {
namespace {

/// Returns the present value of one number or three, as a vector.
glm::dvec3 current(const CheckedGraph& checked, const PassAction& action, const Value& value) {
    const Scalars numbers = checked.structure.scope.evaluate(value, action.iteration.value_or(0));
    if (numbers.size() < 3) return glm::dvec3(numbers.at(0).value);
    return {numbers[0].value, numbers[1].value, numbers[2].value};
}

/// Returns false for a uniform that stands in for a legacy name such as `ftransform`, which 2D shaders use too.
bool is_written_out(const Uniform& uniform) {
    return uniform.at && std::string_view(uniform.at.file->text()).substr(uniform.at.offset).starts_with(uniform.name);
}

/// Returns a used uniform of the author's own shaders that takes one of those built-ins, or null.
const Uniform* find_use(const DrawSite& site, const Program& program, std::initializer_list<Builtin> wanted) {
    for (const auto& shader : program) {
        if (is_default(*shader, site.pass)) continue;
        for (const Uniform& uniform : shader->uniforms) {
            if (!uniform.used || !find_builtin(uniform.name)) continue;
            const UniformSource source = find_source(site, uniform);
            const auto* builtin = std::get_if<Builtin>(&source);
            if (builtin && std::ranges::count(wanted, *builtin) > 0) return &uniform;
        }
    }
    return nullptr;
}

void check_camera_use(const DrawSite& site, const Program& program, Diagnostics& diagnostics) {
    const Uniform* uniform =
        find_use(site, program,
                 {Builtin::view, Builtin::projection, Builtin::camera_position, Builtin::view_projection,
                  Builtin::inverse_view, Builtin::inverse_projection, Builtin::inverse_view_projection});
    if (!uniform || !is_written_out(*uniform)) return;
    diagnostics.report(code::no_camera, site.pass.at,
                       fmt::format("{} uses '{}', but the graph has no camera, so view and projection are the identity",
                                   describe(uniform->at), uniform->name),
                       R"(add "cameras": { "main": { "position": [0, 0, 3] } })");
}

void check_instance_id(const CheckedGraph& checked, const PassAction& action, const Draw& draw, const Program& program,
                       Diagnostics& diagnostics) {
    const auto* count = std::get_if<Value>(&draw.instances);
    if (!program.front()->uses_instance_id || (count && is_literally(*count, {1}))) return;
    if (current(checked, action, draw.instanced).x != 0) return;
    diagnostics.report(code::instance_id_is_zero, draw.place("instanced"),
                       "with \"instanced\" off, the vertex shader's gl_InstanceID is 0 for every instance",
                       R"(give the index from a buffer: { "type": "int", "each": "index" })");
}

/// Returns the distance from a mesh's origin to its farthest vertex, if it is triangles that span all three dimensions.
std::optional<double> solid_radius(const Mesh& mesh) {
    glm::dvec3 low(HUGE_VAL);
    glm::dvec3 high(-HUGE_VAL);
    for (const MeshPart& part : mesh.parts) {
        const VertexAttribute* positions = part.find(attribute::position);
        if (part.primitive != Primitive::triangles || !positions || positions->components != 3) continue;
        for (std::size_t i = 0; i + 2 < positions->values.size(); i += 3) {
            const glm::dvec3 point(positions->values[i], positions->values[i + 1], positions->values[i + 2]);
            low = glm::min(low, point);
            high = glm::max(high, point);
        }
    }
    if (!(low.x < high.x && low.y < high.y && low.z < high.z)) return std::nullopt;
    return glm::length(glm::max(-low, high));
}

/// Returns whether a pass's colours show which surface is in front, and nothing but a depth test could settle that.
bool needs_depth(const DrawSite& site, const Program& program) {
    const Pass& pass = site.pass;
    if (pass.depth_stencil || pass.has("blend") || pass.has("polygon") || program.size() != 2) return false;
    const bool placed = is_default(*program.front(), pass) ||
                        find_use(site, program, {Builtin::model, Builtin::model_view, Builtin::model_view_projection});
    return placed && std::ranges::any_of(program.back()->inputs, &Varying::used);
}

/// Looks for a solid whose far side can cover its near side, or one drawn over a nearer one.
void check_overlap(const CheckedGraph& checked, const PassAction& action, Diagnostics& diagnostics) {
    const Pass& pass = action.pass;
    if (checked.graph.cameras.empty() || !pass.camera.cases.empty() || !pass.cull.cases.empty()) return;
    const Camera& camera = checked.graph.cameras[pass.camera.value ? pass.camera.value->id : Id<Camera>{0}];
    const glm::dvec3 eye = current(checked, action, camera.position);
    std::map<Id<Model>, std::optional<double>> radii;
    std::optional<glm::dvec3> before;
    for (const Ref<Draw>& ref : pass.draws.value()) {
        const Draw& draw = checked.graph.draws[ref.id];
        if (!draw.mesh.cases.empty() || draw.transform.parent || current(checked, action, draw.when).x == 0) continue;
        const Model& model = checked.graph.meshes[draw.mesh.value.id];
        const auto [known, is_new] = radii.try_emplace(draw.mesh.value.id);
        if (is_new) known->second = solid_radius(*model.mesh);
        const glm::dvec3 scale = glm::abs(current(checked, action, draw.transform.scale));
        const glm::dvec3 offset = current(checked, action, draw.transform.translate) - eye;
        const double radius = known->second.value_or(0);
        const double least = radius * std::min({scale.x, scale.y, scale.z});
        // A solid around the camera is a sky or a room.
        if (!(least > 0 && glm::length(offset) > radius * std::max({scale.x, scale.y, scale.z}))) continue;

        const bool covers_nearer = before && glm::length(*before) < glm::length(offset) &&
                                   glm::dot(*before, offset) > 0 &&
                                   glm::length(glm::cross(glm::normalize(*before), offset)) < least / 2;
        before = offset;
        if (pass.cull.value != Cull::none && !covers_nearer) continue;
        diagnostics.report(
            code::no_depth_test, pass.place("draws"),
            fmt::format("the pass draws the solid '{}' with no depth test, so far faces can cover near ones",
                        model.name),
            R"(declare an attachment with "format": "depth24", and name it in "depth_stencil")");
        return;
    }
}

}  // namespace

void check_scene(const CheckedGraph& checked, const PassAction& action, Diagnostics& diagnostics) {
    const Program& program = action.program.value();
    const std::vector<DrawSite> sites = draw_sites(checked.graph, action.pass, {});
    for (const DrawSite& site : sites) {
        if (!checked.has_camera) check_camera_use(site, program, diagnostics);
        if (site.draw) check_instance_id(checked, action, *site.draw, program, diagnostics);
    }
    if (!sites.empty() && sites.front().draw && needs_depth(sites.front(), program)) {
        check_overlap(checked, action, diagnostics);
    }
}

}  // namespace weft::rules
