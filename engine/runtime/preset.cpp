#include <algorithm>

#include <fmt/format.h>

#include "base/output_file.h"
#include "base/spelling.h"
#include "graph/read/json.h"
#include "graph/values/params.h"
#include "runtime/codes.h"
#include "runtime/param_table.h"

namespace weft {
namespace {

using PresetFile = std::shared_ptr<const SourceFile>;

/// Returns nothing if the JSON is not of the param's type.
std::optional<ParamValue> preset_value(const Param& param, const Json& json) {
    if (param.type == ParamType::enumeration) {
        const auto* name = json.get_if<std::string>();
        return name ? parse_param(param, *name) : std::nullopt;
    }
    if (const auto* truth = json.get_if<bool>(); truth && param.type == ParamType::boolean) {
        return ParamValue{*truth ? 1.0 : 0.0};
    }
    const auto* list = json.get_if<Json::List>();
    ParamValue value;
    for (const Json& element : list ? std::span(*list) : std::span(&json, 1)) {
        const auto* number = element.get_if<double>();
        if (!number) return std::nullopt;
        value.push_back(*number);
    }
    return value;
}

/// Returns the members of "params". Throws a Failure if the file is something else, or of another version.
const Json::Object& preset_entries(const Json& json, const PresetFile& file, Diagnostics& diagnostics) {
    const Json* params = json.find("params");
    if (!params || !params->get_if<Json::Object>() || json.find("passes")) {
        throw Failure(code::not_a_preset, {file, json.offset},
                      json.find("passes") ? "this is a graph, not a preset" : "a preset needs an object, 'params'",
                      R"(a preset looks like { "version": 1, "params": { "sigma": 4 } })");
    }
    const Json* version = json.find("version");
    if (!version || !version->get_if<double>() || *version->get_if<double>() != 1) {
        throw Failure(code::bad_preset, {file, (version ? *version : json).offset},
                      version ? "this Weft reads only presets of version 1" : "the preset has no 'version'",
                      version ? "" : R"(add "version": 1)");
    }
    const std::vector<std::string> keys{"version", "description", "params"};
    for (const Json::Member& member : *json.get_if<Json::Object>()) {
        if (std::ranges::count(keys, member.key) > 0) continue;
        diagnostics.report(code::bad_preset, {file, member.offset}, fmt::format("a preset has no key '{}'", member.key),
                           suggestion(member.key, keys));
    }
    return *params->get_if<Json::Object>();
}

ParamValue checked_preset_value(const Param& param, const Json& json, const PresetFile& file,
                                Diagnostics& diagnostics) {
    const auto value = preset_value(param, json);
    const auto problem = value ? objection(param, *value) : "this is not a value of its type";
    if (value && !problem) return *value;
    const bool is_vector = param.default_value.size() > 1;
    diagnostics.report(code::bad_preset, {file, json.offset}, fmt::format("cannot set '{}': {}", param.name, *problem),
                       is_vector ? fmt::format("it takes a list of {} numbers", param.default_value.size())
                                 : "it takes " + describe_values(param));
    return param.default_value;
}

}  // namespace

std::string setting_text(const ParamInfo& param, const ParamValue& value) {
    if (param.type == ParamType::enumeration) return param.values.at(static_cast<std::size_t>(value.at(0)));
    if (param.type == ParamType::boolean) return value.at(0) != 0 ? "true" : "false";
    return fmt::format("{}", fmt::join(value, ","));
}

IdVector<ParamValue, Param> read_preset(const PresetFile& file, const Graph& graph, Diagnostics& diagnostics) {
    IdVector<ParamValue, Param> values;
    for (const Param& param : graph.params) values.add(param.default_value);
    report_failure(diagnostics, [&] {
        const Json json = parse_json(file, diagnostics);
        for (const Json::Member& entry : preset_entries(json, file, diagnostics)) {
            if (const auto id = graph.params.find(entry.key)) {
                values[*id] = checked_preset_value(graph.params[*id], entry.value, file, diagnostics);
                continue;
            }
            diagnostics.report(code::bad_preset, {file, entry.offset},
                               fmt::format("the graph has no param named '{}'", entry.key),
                               graph.params.empty() ? "it declares none" : suggestion(entry.key, graph.params.names()));
        }
    });
    return values;
}

void write_preset(const std::filesystem::path& path, const ParamTable& params) {
    std::vector<std::string> lines;
    for (const ParamState& param : params.entries()) {
        std::string value = setting_text(param, param.value);
        if (param.type == ParamType::enumeration) value = json_string(value);
        if (param.value.size() > 1) value = fmt::format("[{}]", fmt::join(param.value, ", "));
        lines.push_back(fmt::format("\n    {}: {}", json_string(param.name), value));
    }
    OutputFile file(path);
    file.write(fmt::format("{{\n  \"version\": 1,\n  \"params\": {{{}\n  }}\n}}\n", fmt::join(lines, ",")));
    file.commit();
}

}  // namespace weft
