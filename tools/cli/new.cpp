#include <vector>

#include <fmt/core.h>
#include <nlohmann/json.hpp>
#include <weft/import.h>
#include <weft/output.h>
#include <weft/schema.h>

#include "cli/commands.h"
#include "cli/report.h"

namespace weft::cli {
namespace {

namespace fs = std::filesystem;

constexpr const char* schema_name = "weft.schema.json";

constexpr std::string_view graph_template = R"({{
  "$schema": "weft.schema.json",
  "version": 1,
  "size": [960, 540],
  "params": {{
    "speed": {{ "type": "float", "default": 1, "min": 0, "max": 5, "description": "How fast the rings move." }},
    "tint": {{ "type": "color", "default": [0.2, 0.6, 1], "description": "Their colour." }}
  }},
  "passes": [
    {{ "fragment": {} }}
  ]
}}
)";

constexpr std::string_view shader = R"(#version 330 core
in vec2 v_texcoord;  // From (0, 0) at the bottom left to (1, 1).
out vec4 color;

uniform vec2 u_resolution;  // Weft sets these two.
uniform float u_time;
uniform float speed;  // The graph's params of the same names set these.
uniform vec3 tint;

void main() {
    vec2 p = (v_texcoord - 0.5) * u_resolution / u_resolution.y;
    float wave = cos(40.0 * length(p) - 3.0 * speed * u_time);
    float ring = smoothstep(0.9, 1.0, wave) * exp(-3.0 * length(p));
    color = vec4(vec3(0.02, 0.03, 0.06) + 3.0 * ring * tint, 1.0);
}
)";

}  // namespace

void NewCommand::run() const {
    fs::path stem = name;
    if (stem.extension() == ".json") stem.replace_extension();
    if (!stem.has_filename() || stem.filename() == "." || stem.filename() == ".." ||
        stem.filename().string().find('\\') != std::string::npos) {
        fail(Exit::usage, fmt::format("'{}' cannot be a graph's name", name),
             "give a name such as 'ripples' or 'effects/ripples'");
    }
    const fs::path graph_file = stem.string() + ".json";
    const fs::path shader_file = stem.string() + ".frag";
    const std::string quoted_shader =
        nlohmann::json(shader_file.filename().string()).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
    std::vector<FileToSave> files{{graph_file.filename().string(), fmt::format(graph_template, quoted_shader)},
                                  {shader_file.filename().string(), std::string(shader)}};
    // A link in the schema's place is left as it is, since it may well lead to a schema that is kept elsewhere.
    if (check_overwritable(stem.parent_path() / schema_name)) files.push_back({schema_name, json_schema(), true});
    require(save_files(stem.parent_path(), files));
    note(fmt::format("Wrote {0} and {1}. To see it: weft view {0}", graph_file.string(), shader_file.string()));
}

void ImportCommand::run() const {
    if (folder.empty()) fail(Exit::usage, "-o needs a folder", "for this one, write -o .");
    const std::vector<std::filesystem::path> files = require(import_shader(shader, folder));
    for (const std::filesystem::path& file : files) note(fmt::format("Wrote {}", file.string()));
}

}  // namespace weft::cli
