#include <algorithm>
#include <type_traits>

#include "assets/mesh/shapes.h"
#include "base/limits.h"
#include "graph/read/table.h"

namespace weft::syntax {
namespace {

enum class Shape { quad, box, sphere, disc, cylinder, torus, grid };

constexpr int most_segments = 2048;

struct WrittenMesh : Node {
    std::filesystem::path file;

    Shape shape = Shape::quad;
    std::vector<double> size;
    std::optional<double> radius;
    double tube_radius = 0.25;
    double height = 1;
    std::vector<int> segments;

    Primitive primitive = Primitive::triangles;
    Entries<VertexAttribute> attributes;
    std::vector<double> indices;
    int patch_vertices = 3;
    int vertices = 0;

    /// Throws if it has a key beside these.
    void allow_only(std::initializer_list<std::string_view> keys, std::string_view syntax) const {
        for (const auto& [key, offset] : key_offsets) {
            if (key == "description" || std::find(keys.begin(), keys.end(), key) != keys.end()) continue;
            throw Failure(code::conflicting_keys, place(key), fmt::format("{} has no '{}'", syntax, key),
                          "its keys are " + quoted_list(std::vector<std::string>(keys.begin(), keys.end()), "and"));
        }
    }

    /// Returns a key that takes one number, or one for each of N axes.
    template <class T, std::size_t N, class Written>
    std::array<T, N> axes(std::string_view key, const std::vector<Written>& given, std::array<T, N> result) const {
        if (!has(key)) return result;
        require_length(static_cast<int>(given.size()), N == 1 ? std::vector{1} : std::vector{1, int{N}}, place(key));
        for (std::size_t i = 0; i < N; ++i) result[i] = static_cast<T>(given[i % given.size()]);
        return result;
    }
};

/// Returns a call of one of the functions of assets/mesh/shapes.h, to be made later.
template <class... Arguments>
Model::Shape deferred(MeshPart (*make)(Arguments...), std::type_identity_t<Arguments>... arguments) {
    return {.make = [=] { return make(arguments...); }};
}

Model::Shape describe_shape(const WrittenMesh& mesh) {
    const auto radius = [&](double usual) { return static_cast<float>(mesh.radius.value_or(usual)); };
    const auto round_segments = [&]<std::size_t N>(std::array<int, N> usual) {
        const auto segments = mesh.axes("segments", mesh.segments, usual);
        if (*std::min_element(segments.begin(), segments.end()) < 3) {
            throw Failure(code::out_of_range, mesh.place("segments"), "a round shape needs at least 3 segments");
        }
        return segments;
    };
    switch (mesh.shape) {
        case Shape::quad:
            mesh.allow_only({"shape", "size"}, "a quad");
            return deferred(shape::quad, mesh.axes("size", mesh.size, std::array{2.F, 2.F}));
        case Shape::grid:
            mesh.allow_only({"shape", "size", "segments"}, "a grid");
            return deferred(shape::grid, mesh.axes("size", mesh.size, std::array{2.F, 2.F}),
                            mesh.axes("segments", mesh.segments, std::array{16, 16}));
        case Shape::box:
            mesh.allow_only({"shape", "size"}, "a box");
            return deferred(shape::box, mesh.axes("size", mesh.size, std::array{1.F, 1.F, 1.F}));
        case Shape::disc:
            mesh.allow_only({"shape", "radius", "segments"}, "a disc");
            return deferred(shape::disc, radius(1), round_segments(std::array{64})[0]);
        case Shape::sphere:
            mesh.allow_only({"shape", "radius", "segments"}, "a sphere");
            return deferred(shape::sphere, radius(1), round_segments(std::array{64, 32}));
        case Shape::cylinder:
            mesh.allow_only({"shape", "radius", "height", "segments"}, "a cylinder");
            return deferred(shape::cylinder, radius(1), static_cast<float>(mesh.height),
                            round_segments(std::array{64})[0]);
        case Shape::torus: break;
    }
    mesh.allow_only({"shape", "radius", "tube_radius", "segments"}, "a torus");
    return deferred(shape::torus, radius(1), static_cast<float>(mesh.tube_radius), round_segments(std::array{64, 32}));
}

/// Returns how many cells a shape has, at most. A cylinder has a side and two caps.
std::int64_t most_cells_of(const WrittenMesh& mesh) {
    const bool is_ring = mesh.shape == Shape::disc || mesh.shape == Shape::cylinder;
    if (mesh.shape == Shape::quad || mesh.shape == Shape::box) return 6;
    if (mesh.segments.empty()) return is_ring ? 64 * 3 : 64 * 32;
    return std::int64_t{mesh.segments.front()} * (is_ring ? 3 : mesh.segments.back());
}

/// Throws unless that many vertices make whole primitives.
void check_vertex_count(const WrittenMesh& mesh, std::size_t count, const Location& at) {
    struct Need {
        std::size_t least;
        std::size_t multiple;
    };
    const Need need = [&]() -> Need {
        switch (mesh.primitive) {
            case Primitive::triangles: return {3, 3};
            case Primitive::triangle_strip:
            case Primitive::triangle_fan: return {3, 1};
            case Primitive::lines: return {2, 2};
            case Primitive::line_strip: return {2, 1};
            case Primitive::points: return {1, 1};
            case Primitive::lines_adjacency: return {4, 4};
            case Primitive::triangles_adjacency: return {6, 6};
            case Primitive::patches: break;
        }
        const std::size_t patch = mesh.patch_vertices;
        return {patch, patch};
    }();
    if (count >= need.least && count % need.multiple == 0) return;
    throw Failure(code::wrong_length, at,
                  fmt::format("this primitive needs {} {} vertices, not {}",
                              need.multiple > 1 ? "a multiple of" : "at least", need.least, count));
}

MeshPart make_listed(WrittenMesh& mesh) {
    if (mesh.attributes.empty() && !mesh.has("vertices")) {
        throw Failure(code::missing_key, mesh.place("attributes"),
                      "a mesh needs a 'file', a 'shape', some 'attributes' or a count of 'vertices'");
    }
    if (mesh.attributes.empty()) {
        mesh.allow_only({"primitive", "vertices", "indices", "patch_vertices"}, "a mesh that only counts its vertices");
    } else {
        mesh.allow_only({"primitive", "attributes", "indices", "patch_vertices"}, "a mesh that lists its vertices");
    }
    if (mesh.has("patch_vertices") && mesh.primitive != Primitive::patches) {
        throw Failure(code::conflicting_keys, mesh.place("patch_vertices"), "only patches have 'patch_vertices'",
                      R"(add "primitive": "patches")");
    }
    MeshPart part{mesh.primitive, mesh.patch_vertices};
    part.bare_vertices = mesh.vertices;
    for (auto& [name, at, attribute] : mesh.attributes) {
        const std::size_t count = attribute.values.size() / attribute.components;
        if (!part.attributes.empty() && count != part.vertex_count()) {
            throw Failure(code::wrong_length, at,
                          fmt::format("'{}' has {} vertices, but '{}' has {}", name, count,
                                      part.attributes.front().name, part.vertex_count()));
        }
        attribute.name = name;
        part.attributes.push_back(std::move(attribute));
    }
    for (const double index : mesh.indices) {
        part.indices.push_back(static_cast<std::uint32_t>(index));
        if (part.indices.back() < part.vertex_count()) continue;
        throw Failure(code::out_of_range, mesh.place("indices"),
                      fmt::format("the index {} is past the last of {} vertices", index, part.vertex_count()),
                      "indices count from 0");
    }
    const bool indexed = mesh.has("indices");
    check_vertex_count(mesh, indexed ? part.indices.size() : part.vertex_count(),
                       mesh.place(indexed                ? "indices"
                                  : mesh.has("vertices") ? "vertices"
                                                         : "attributes"));
    if (!part.attributes.empty()) complete_attributes(part);
    return part;
}

void parse_vertices(const Json& json, VertexAttribute& attribute, Reading& reading) {
    static const auto vertex = numbers({1, 2, 3, 4});
    for (const Json& item : std::get<Json::List>(json.data)) {
        const std::vector<double> components = vertex.read(item, reading);
        if (attribute.values.empty()) attribute.components = static_cast<int>(components.size());
        require_length(static_cast<int>(components.size()), {attribute.components}, reading.at(item));
        attribute.values.insert(attribute.values.end(), components.begin(), components.end());
    }
    if (attribute.values.empty()) throw Failure(code::wrong_length, reading.at(json), "expected at least one vertex");
}

void make_mesh(WrittenMesh&& written, Model& model, Reading& reading) {
    if (written.broken) return;
    model.key_offsets = written.key_offsets;
    auto given = reading.given_meshes.find(model.name);
    if (given == reading.given_meshes.end() && reading.graph.meshes.empty()) given = reading.given_meshes.find("");
    if (given != reading.given_meshes.end()) {
        model.mesh = Reading::loaded(reading.resources.mesh(given->second, {}, reading.diagnostics));
        return;
    }
    if (written.has("file")) {
        written.allow_only({"file"}, "a mesh from a file");
        model.mesh = Reading::loaded(reading.resources.mesh(written.file, written.place("file"), reading.diagnostics));
        return;
    }
    if (written.has("shape")) {
        model.shape = describe_shape(written);
        model.shape->cells = most_cells_of(written);
        return;
    }
    const auto mesh = std::make_shared<Mesh>();
    mesh->parts.push_back(make_listed(written));
    model.mesh = mesh;
}

}  // namespace

Syntax<Model> mesh() {
    const auto length = via<double>(numbers({1}), [](const auto& one, double& result, Reading&) { result = one[0]; });
    const auto count = integer(1, most_segments);
    const auto one_count = via<std::vector<int>>(count, [](int one, auto& result, Reading&) { result = {one}; });
    const auto shapes = word<Shape>({{"quad", Shape::quad},
                                     {"box", Shape::box},
                                     {"sphere", Shape::sphere},
                                     {"disc", Shape::disc},
                                     {"cylinder", Shape::cylinder},
                                     {"torus", Shape::torus},
                                     {"grid", Shape::grid}});
    const auto primitives = word<Primitive>({{"triangles", Primitive::triangles},
                                             {"triangle_strip", Primitive::triangle_strip},
                                             {"triangle_fan", Primitive::triangle_fan},
                                             {"lines", Primitive::lines},
                                             {"line_strip", Primitive::line_strip},
                                             {"points", Primitive::points},
                                             {"lines_adjacency", Primitive::lines_adjacency},
                                             {"triangles_adjacency", Primitive::triangles_adjacency},
                                             {"patches", Primitive::patches}});
    const Syntax<VertexAttribute> vertices{list(value()).schema, parse_vertices};
    return via<Model>(
        record<WrittenMesh>(
            "mesh",
            {
                key("file", &WrittenMesh::file, path(), "An OBJ, glTF or GLB file."),
                key("shape", &WrittenMesh::shape, shapes, "A built-in shape, centred on the origin."),
                key("size", &WrittenMesh::size, numbers(), "The sides of a quad, grid or box."),
                key("radius", &WrittenMesh::radius, length,
                    "Of a sphere, disc or cylinder, or of a torus's centre line."),
                key("tube_radius", &WrittenMesh::tube_radius, length, "Of a torus's tube."),
                key("height", &WrittenMesh::height, length, "Of a cylinder, along y."),
                key("segments", &WrittenMesh::segments, either(one_count, list(count)),
                    "How finely a shape is cut: one count, or two for a grid, sphere or torus."),
                key("primitive", &WrittenMesh::primitive, primitives, "What listed vertices make."),
                key("attributes", &WrittenMesh::attributes, entries(vertices), "Each vertex input's list of vertices."),
                key("vertices", &WrittenMesh::vertices, integer(1, limits::bare_vertices),
                    "A count, in place of attributes, for shaders that use gl_VertexID."),
                key("indices", &WrittenMesh::indices, list(whole_number(0, std::numeric_limits<int>::max())),
                    "The order in which to take the vertices, counting from 0."),
                key("patch_vertices", &WrittenMesh::patch_vertices, integer(1, 32), "How many vertices make a patch."),
            }),
        make_mesh);
}

}  // namespace weft::syntax
