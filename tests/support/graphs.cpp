#include "support/graphs.h"

#include "runtime/pipeline_state.h"

namespace weft::test {
namespace {

const Files& common_shaders() {
    static const std::string head = "#version 330 core\nin vec2 v_texcoord;\nout vec4 color;\n";
    static const Files shaders{
        {"fill.frag", head + "uniform vec4 fill;\nvoid main() { color = fill; }\n"},
        {"copy.frag", head + "uniform sampler2D source;\nvoid main() { color = texture(source, v_texcoord); }\n"},
        {"affine.frag",
         head + "uniform sampler2D source;\nuniform float gain = 1.0, bias = 0.0;\n"
                "void main() { vec4 c = texture(source, v_texcoord); color = vec4(c.rgb * gain + bias, c.a); }\n"},
        {"add.frag",
         head + "uniform sampler2D base, extra;\nuniform float amount = 1.0;\n"
                "void main() {\n"
                "    color = vec4(texture(base, v_texcoord).rgb + amount * texture(extra, v_texcoord).rgb, 1.0);\n"
                "}\n"},
        {"ramp.frag", head + "void main() { color = vec4(v_texcoord, 0.0, 1.0); }\n"},
    };
    return shaders;
}

}  // namespace

GraphFolder::GraphFolder(std::string_view json, const Files& files) {
    for (const auto& [name, text] : common_shaders()) write(name, text);
    for (const auto& [name, text] : files) write(name, text);
    const std::size_t start = json.find_first_not_of(" \n");
    const bool only_keys = start != std::string_view::npos && json[start] == '"';
    write("graph.json", only_keys ? R"({"version": 1, )" + std::string(json) + "}" : std::string(json));
}

std::vector<Diagnostic> diagnose(std::string_view json, const Files& files, const Settings& settings) {
    return Pipeline::load(GraphFolder(json, files).graph(), settings).diagnostics;
}

std::string printed(std::span<const Diagnostic> diagnostics) {
    std::string text;
    for (const Diagnostic& diagnostic : diagnostics) text += to_text(diagnostic);
    return text;
}

void must(const Status& status) {
    if (!status) throw std::runtime_error(printed(status.diagnostics));
}

Plan lowered(std::string_view json, const Files& files, const Settings& settings) {
    const GraphFolder folder(json, files);
    return must(guarded([&](Diagnostics& diagnostics) {
        PipelineState state(folder.graph(), settings);
        state.reload(diagnostics);
        return state.make_plan(state.isolated_frame(settings.first_frame), std::nullopt, diagnostics).value_or(Plan{});
    }));
}

std::vector<std::string> step_names(const Plan& plan) {
    std::vector<std::string> names;
    for (const Step& step : plan.steps) {
        std::string joined;
        for (const Id<PassLabel> pass : step.passes) joined += (joined.empty() ? "" : "+") + plan.passes[pass].name;
        if (!joined.empty()) names.push_back(joined);
    }
    return names;
}

}  // namespace weft::test
