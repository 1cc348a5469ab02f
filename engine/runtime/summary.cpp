#include <algorithm>
#include <array>
#include <set>

#include "runtime/planning.h"

namespace weft {
namespace {

std::vector<std::string> names_of(const std::vector<Id<PassLabel>>& passes, const Plan& plan) {
    std::vector<std::string> names;
    names.reserve(passes.size());
    for (const Id<PassLabel> pass : passes) names.push_back(plan.passes[pass].name);
    return names;
}

std::vector<std::size_t> indices_of(const std::vector<Id<PassLabel>>& passes) {
    std::vector<std::size_t> indices(passes.size());
    std::ranges::transform(passes, indices.begin(), &Id<PassLabel>::index);
    return indices;
}

std::vector<std::size_t> distinct_indices(const std::vector<Id<Version>>& versions) {
    std::vector<std::size_t> indices;
    for (const Id<Version> version : versions) {
        if (std::ranges::count(indices, version.index) == 0) indices.push_back(version.index);
    }
    return indices;
}

PlanSummary::Version::Shape public_shape(ImageShape shape) {
    switch (shape) {
        case ImageShape::flat: return PlanSummary::Version::Shape::image;
        case ImageShape::cube: return PlanSummary::Version::Shape::cube_map;
        case ImageShape::array: return PlanSummary::Version::Shape::array;
        case ImageShape::cube_array: return PlanSummary::Version::Shape::cube_array;
        case ImageShape::volume: break;
    }
    return PlanSummary::Version::Shape::table;
}

PlanSummary::Version summarise(Id<Version> id, const Plan& plan) {
    using enum PlanSummary::Version::Origin;
    const auto& [name, layout, origin, owner] = plan.versions[id];
    PlanSummary::Version summary{.name = name, .origin = texture, .shape = PlanSummary::Version::Shape::buffer};
    if (const auto* image = std::get_if<ImageLayout>(&layout)) {
        summary.format = info(image->format).name;
        summary.size = image->size;
        summary.samples = image->samples;
        summary.layers = image->layers;
        summary.levels = image->levels;
        summary.shape = public_shape(image->shape);
    }
    if (std::holds_alternative<Version::Written>(origin)) summary.origin = written;
    if (std::holds_alternative<Version::Remembered>(origin)) summary.origin = previous_frame;

    summary.bytes = layout.bytes();
    if (const auto slot = plan.slot_of[id]) summary.slot = slot->index;
    return summary;
}

const char* name_of(Barrier barrier) {
    switch (barrier) {
        case Barrier::texture_fetch: return "texture fetch";
        case Barrier::image_access: return "image access";
        case Barrier::framebuffer: return "framebuffer";
        case Barrier::texture_update: return "texture update";
        case Barrier::storage: return "storage";
        case Barrier::vertices: return "vertices";
        case Barrier::command: return "command";
        case Barrier::buffer_update: break;
    }
    return "buffer update";
}

std::vector<std::string> barriers_after(const Step& step) {
    std::vector<std::string> names;
    if (const auto* dispatch = std::get_if<Dispatch>(&step.work)) {
        for (const Barrier barrier : dispatch->after) names.emplace_back(name_of(barrier));
    } else if (const auto* render = std::get_if<Render>(&step.work)) {
        for (const Barrier barrier : render->after) names.emplace_back(name_of(barrier));
    }
    return names;
}

PlanSummary::Step::Kind kind_of(const Step& step) {
    using enum PlanSummary::Step::Kind;
    const auto* render = std::get_if<Render>(&step.work);
    if (std::holds_alternative<Gather>(step.work)) return gather;
    if (!render) return std::holds_alternative<Dispatch>(step.work) ? compute : resolve;
    return render->calls.empty() ? clear : draw;
}

const char* file_extension_of(Stage stage) {
    switch (stage) {
        case Stage::vertex: return "vert";
        case Stage::tess_control: return "tesc";
        case Stage::tess_evaluation: return "tese";
        case Stage::geometry: return "geom";
        case Stage::fragment: return "frag";
        case Stage::compute: break;
    }
    return "comp";
}

}  // namespace

void add_shaders(const Plan& plan, PlanSummary& summary) {
    for (std::size_t index = 0; index < plan.steps.size(); ++index) {
        std::set<const Shader*> seen;
        for (const ProgramCall* call : calls_of(plan.steps[index])) {
            for (const auto& shader : call->program) {
                if (!seen.insert(shader.get()).second) continue;
                summary.steps[index].shaders.push_back({file_extension_of(shader->stage), shader->glsl.text()});
            }
        }
    }
}

PlanSummary summarise(const Plan& plan) {
    PlanSummary summary{.result = plan.result.index,
                        .linear = plan.linear,
                        .culled = names_of(culled_passes(plan), plan),
                        .attachment_bytes = attachment_bytes(plan)};
    for (const Id<Version> id : plan.versions.ids()) summary.versions.push_back(summarise(id, plan));
    for (const Step& step : plan.steps) {
        summary.steps.push_back({kind_of(step), names_of(step.passes, plan), distinct_indices(read_by(step)),
                                 distinct_indices(written_by(step)), indices_of(step.passes), barriers_after(step)});
    }
    for (const Decision& decision : plan.decisions) {
        summary.decisions.push_back({decision.optimisation, decision.applied, names_of(decision.passes, plan),
                                     decision.reason, indices_of(decision.passes)});
    }
    return summary;
}

}  // namespace weft
