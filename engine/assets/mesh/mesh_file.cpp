#include "assets/mesh/mesh_file.h"

#include <fmt/core.h>

#include "assets/codes.h"
#include "assets/mesh/gltf/gltf.h"
#include "assets/mesh/obj/obj.h"
#include "base/limits.h"

namespace weft {
namespace {

constexpr const char* known_types = "meshes can be OBJ (as UTF-8 text), glTF or GLB";

bool is_gltf(std::string_view bytes) {
    const std::size_t first = bytes.find_first_not_of("\xEF\xBB\xBF \t\r\n");
    return bytes.starts_with("glTF") || (first != std::string_view::npos && bytes[first] == '{');
}

Mesh read_parts(const std::filesystem::path& path, FileReader& files, Diagnostics& warnings) {
    std::string bytes = files.bytes(path, limits::data_bytes);
    if (is_gltf(bytes)) return gltf::read(std::move(bytes), path, files, warnings);
    if (bytes.find('\0') != std::string::npos) {
        throw Failure(code::unknown_file_type, {}, fmt::format("'{}' is not a mesh of a known type", path.string()),
                      known_types);
    }
    return obj::read(std::make_shared<SourceFile>(path, std::move(bytes)), files, warnings);
}

}  // namespace

Mesh read_mesh(const std::filesystem::path& path, FileReader& files, Diagnostics& warnings) {
    Mesh mesh = read_parts(path, files, warnings);
    if (mesh.parts.empty()) {
        throw Failure(code::bad_mesh, {}, fmt::format("'{}' holds nothing to draw", path.string()), known_types);
    }
    for (MeshPart& part : mesh.parts) complete_attributes(part);
    return mesh;
}

}  // namespace weft
