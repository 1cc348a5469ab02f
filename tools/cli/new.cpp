#include <fstream>

#include <fmt/core.h>
#include <nlohmann/json.hpp>
#include <weft/schema.h>

#include "cli/commands.h"
#include "cli/report.h"

namespace weft::cli {
namespace {

namespace fs = std::filesystem;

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

void write(const fs::path& path, std::string_view text) {
    std::ofstream file(path, std::ios::binary);
    file << text << std::flush;
    if (!file) fail(Exit::failure, fmt::format("cannot write '{}'", path.string()));
}

}  // namespace

void NewCommand::run() const {
    fs::path stem = name;
    if (stem.extension() == ".json") stem.replace_extension();
    if (!stem.has_filename() || stem.filename().string().find('\\') != std::string::npos) {
        fail(Exit::usage, fmt::format("'{}' cannot be a graph's name", name),
             "give a name such as 'ripples' or 'effects/ripples'");
    }
    const fs::path graph_file = stem.string() + ".json";
    const fs::path shader_file = stem.string() + ".frag";
    std::error_code ignored;
    for (const fs::path& file : {graph_file, shader_file}) {
        if (fs::exists(fs::symlink_status(file, ignored))) {
            fail(Exit::failure, fmt::format("'{}' exists already", file.string()), "choose another name");
        }
    }
    fs::create_directories(stem.parent_path(), ignored);
    const std::string quoted_shader =
        nlohmann::json(shader_file.filename().string()).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
    write(stem.parent_path() / "weft.schema.json", json_schema());
    write(shader_file, shader);
    write(graph_file, fmt::format(graph_template, quoted_shader));
    note(fmt::format("Wrote {0} and {1}. To see it: weft view {0}", graph_file.string(), shader_file.string()));
}

}  // namespace weft::cli
