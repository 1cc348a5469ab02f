#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "base/spelling.h"
#include "check/codes.h"
#include "check/rules.h"

namespace weft::rules {
namespace {

const Buffer* buffer_of(const DrawSite& site) {
    const auto* ref = site.draw ? std::get_if<Ref<Buffer>>(&site.draw->instances) : nullptr;
    return ref ? &site.graph.buffers[ref->id] : nullptr;
}

void report_missing(const DrawSite& site, const Varying& input, Diagnostics& diagnostics) {
    std::set<std::string> offered{std::string(attribute::position), std::string(attribute::texcoord)};
    if (site.draw) offered = {attribute::standard.begin(), attribute::standard.end()};
    if (site.draw && input.name.starts_with("a_prev")) offered.emplace(attribute::previous_position);
    for (const VertexAttribute& own : site.part.attributes) offered.insert(own.name);
    if (const Buffer* buffer = buffer_of(site)) {
        for (const BufferAttribute& own : buffer->attributes) offered.insert(own.name);
    }
    const std::vector<std::string> names(offered.begin(), offered.end());

    if (const auto* renamed = find_entry(site.pass.attributes, input.name)) {
        diagnostics.report(
            code::missing_attribute, renamed->at,
            fmt::format("there is no attribute '{}' for the vertex input '{}'", renamed->value, input.name),
            suggestion(renamed->value, names));
        return;
    }
    const auto near = closest_spelling(input.name, names);
    diagnostics.report(code::missing_attribute,
                       site.draw && site.draw->name.empty() ? site.draw->at : site.pass.place("vertex"),
                       fmt::format("the vertex input '{}' at {} has no data", input.name, describe(input.at)),
                       near ? fmt::format(R"(did you mean '{0}'? Rename it, or add "attributes": {{ "{1}": "{0}" }})",
                                          *near, input.name)
                            : fmt::format(R"({}map it in "attributes" to {})",
                                          site.draw ? "add it to the mesh or to a buffer in \"instances\", or " : "",
                                          quoted_list(names)));
}

/// OpenGL pads and cuts vectors to fit, and turns integers into floats, but nothing else.
void check_type(const Varying& input, const AttributeSource& source, Diagnostics& diagnostics) {
    const auto* listed = std::get_if<const BufferAttribute*>(&source);
    const AttributeType given = listed ? (*listed)->type : AttributeType::vec4;
    const GlslType& type = input.type;
    const bool integer = type.scalar == ScalarType::int32 || type.scalar == ScalarType::uint32;
    const bool shape_fits = given == AttributeType::mat4 ? type.columns == 4 && type.rows == 4 : type.columns == 1;
    const bool scalar_fits = type.scalar == ScalarType::float32 || (integer && given == AttributeType::integer);
    if (shape_fits && scalar_fits && type.array_length == 0) return;

    const std::string start =
        fmt::format("the vertex input '{}' is {} at {}", input.name, to_string(type), describe(input.at));
    if (!listed) {
        diagnostics.report(code::attribute_type, input.at, start + ", but a mesh gives floats",
                           "declare it as float, vec2, vec3 or vec4, or give it from a buffer");
        return;
    }

    diagnostics.report(code::attribute_type, (*listed)->place("type"),
                       fmt::format("{}, but the buffer gives {}", start, info(given).name), "give both the same type");
}

const Shader* find_stage(const Program& program, Stage stage) {
    const auto found = std::ranges::find(program, stage, [](const auto& shader) { return shader->stage; });
    return found == program.end() ? nullptr : found->get();
}

std::string_view name_of(StagePrimitive primitive) {
    switch (primitive) {
        case StagePrimitive::points: return "points";
        case StagePrimitive::lines: return "lines";
        case StagePrimitive::triangles: return "triangles";
        case StagePrimitive::lines_adjacency: return "lines_adjacency";
        case StagePrimitive::triangles_adjacency: break;
    }
    return "triangles_adjacency";
}

StagePrimitive assembled(Primitive primitive) {
    switch (primitive) {
        case Primitive::points: return StagePrimitive::points;
        case Primitive::lines:
        case Primitive::line_strip: return StagePrimitive::lines;
        case Primitive::lines_adjacency: return StagePrimitive::lines_adjacency;
        case Primitive::triangles_adjacency: return StagePrimitive::triangles_adjacency;
        default: return StagePrimitive::triangles;
    }
}

}  // namespace

void check_vertex_inputs(const DrawSite& site, const Program& program, const Misspelt& misspelt,
                         Diagnostics& diagnostics) {
    const Buffer* buffer = buffer_of(site);
    if (!is_sound(site.pass, {"attributes"}) || (site.draw && !is_sound(*site.draw, {"instances"}))) return;
    if (buffer && !is_sound(*buffer, {"attributes"})) return;
    for (const Varying& input : program.front()->inputs) {
        if (!input.used) continue;
        const AttributeSource source = find_source(site, input);
        if (!std::holds_alternative<Missing>(source)) {
            check_type(input, source, diagnostics);
        } else if (!misspelt.contains({&site.pass, input.name})) {
            report_missing(site, input, diagnostics);
        }
    }
}

void check_primitive(const DrawSite& site, const Program& program, Diagnostics& diagnostics) {
    const Shader* tessellator = find_stage(program, Stage::tess_evaluation);
    const Shader* geometry = find_stage(program, Stage::geometry);
    const bool patches = site.part.primitive == Primitive::patches;
    const std::string_view drawn = site.draw ? "the mesh" : "a full-screen pass";
    const auto report = [&](const Location& at, std::string message, std::string hint) {
        diagnostics.report(code::wrong_primitive, at, std::move(message), std::move(hint));
    };
    if (!tessellator && find_stage(program, Stage::tess_control)) {
        report(site.pass.place("tess_control"), "a tessellation control shader needs an evaluation shader after it",
               "add \"tess_evaluation\"");
    } else if (patches && !tessellator) {
        report(site.pass.place("draws"), "the mesh is made of patches, but the pass does not tessellate them",
               R"(add "tess_evaluation", or change the mesh's "primitive")");
    } else if (tessellator && !patches) {
        report(
            site.pass.place("tess_evaluation"),
            fmt::format("tessellation needs patches, but {} gives {}", drawn, name_of(assembled(site.part.primitive))),
            R"(draw a mesh with "primitive": "patches")");
    } else if (geometry && geometry->primitive) {
        const auto given = tessellator ? tessellator->primitive : assembled(site.part.primitive);
        if (!given || given == geometry->primitive) return;
        report(site.pass.place("geometry"),
               fmt::format("the geometry shader takes {}, but {} gives {}", name_of(*geometry->primitive),
                           tessellator ? "tessellation" : drawn, name_of(*given)),
               fmt::format("declare 'layout({}) in;', or change what is drawn", name_of(*given)));
    }
}

void check_materials(const Graph& graph, const Draw& draw, Diagnostics& diagnostics) {
    if (draw.materials.empty() || !is_sound(draw, {"mesh"})) return;
    std::set<std::string> known;
    bool sure = true;
    draw.mesh.for_each([&](const Ref<Model>& model) {
        const auto& mesh = graph.meshes[model.id].mesh;
        sure = sure && mesh;
        if (!mesh) return;
        for (const MeshPart& part : mesh->parts) {
            if (!part.material.name.empty()) known.insert(part.material.name);
        }
    });
    const std::vector<std::string> names(known.begin(), known.end());
    for (const auto& material : draw.materials) {
        if (!sure || known.contains(material.name)) continue;
        diagnostics.report(code::unknown_material, material.at,
                           fmt::format("the mesh has no material '{}'", material.name),
                           names.empty() ? "it has no named materials: set the draw's own \"uniforms\" and \"inputs\""
                                         : suggestion(material.name, names));
    }
}

}  // namespace weft::rules
