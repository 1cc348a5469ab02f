#include "optimize/support.h"

#include <set>

#include <fmt/format.h>

#include "support/pixels.h"

namespace weft::test {

std::string shader(std::string_view body, std::string_view declarations) {
    return fmt::format(
        "#version 330 core\nin vec2 v_texcoord;\nout vec4 color;\nuniform sampler2D source;\n"
        "uniform vec2 u_resolution;\n{}\nvoid main() {{\n{}\n}}\n",
        declarations, body);
}

Files with_effects(Files files) {
    files.emplace("noise.frag", shader(R"(
        uint h = uint(gl_FragCoord.x) * 747796405u + uint(gl_FragCoord.y) * 2891336453u + 1u;
        h = (h ^ (h >> 15)) * 2246822519u;
        h = (h ^ (h >> 13)) * 3266489917u;
        color = vec4(uvec4(h, h >> 8, h >> 16, h >> 24) & 255u) / 255.0;)"));
    files.emplace("gauss.frag", shader(R"(
        vec2 texel = axis / vec2(textureSize(source, 0));
        int radius = int(ceil(2.5 * sigma));
        vec4 sum = vec4(0.0);
        float total = 0.0;
        for (int i = -radius; i <= radius; ++i) {
            float weight = exp(-0.5 * float(i * i) / (sigma * sigma));
            sum += weight * texture(source, v_texcoord + float(i) * texel);
            total += weight;
        }
        color = sum / total;)",
                                       "uniform vec2 axis = vec2(1, 0); uniform float sigma = 1.2;"));
    return files;
}

std::string after_noise(std::string_view passes, std::string_view format) {
    // A driver's linear filter is a little off at the centres of wider texels, which would blur a test to the bit.
    const std::string keys =
        fmt::format(R"("format": "{}", "filter": "{}")", format, format == "rgba8" ? "linear" : "nearest");
    return fmt::format(R"("size": [61, 37],
        "attachments": {{"a": {{{0}}}, "b": {{{0}, "clear": [0.2, 0.4, 0.6, 0.8]}}, "c": {{{0}}}}},
        "passes": [{{"fragment": "noise.frag", "color": "a"}}, {1}])",
                       keys, passes);
}

std::string one_reader(std::string_view uniforms, std::string_view input) {
    return after_noise(
        fmt::format(R"({{"fragment": "test.frag", "inputs": {{"source": {}}}, "uniforms": {{{}}}}})", input, uniforms));
}

Plan optimised(std::string_view json, const Files& files, OptimizerOptions options) {
    options.verify = true;
    return Optimizer().optimize(lowered(json, with_effects(files)), options);
}

Plan drawn(std::string_view json, const Files& files) { return optimised(json, files, {.skipped = {"tile"}}); }

std::string steps_of(const Plan& plan) {
    constexpr std::string_view suffix = ".frag";
    std::string text = fmt::format("{}", fmt::join(step_names(plan), " "));
    for (auto at = text.find(suffix); at != std::string::npos; at = text.find(suffix, at))
        text.erase(at, suffix.size());
    return text;
}

std::string decisions_of(const Plan& plan) {
    std::string text;
    for (const Decision& decision : plan.decisions) {
        text += fmt::format("{} {}: {}\n", decision.optimisation, decision.applied ? "applied" : "declined",
                            decision.reason);
    }
    return text;
}

bool decided(const Plan& plan, std::string_view words) { return occurrences(decisions_of(plan), words) > 0; }

const DrawCall& last_call(const Plan& plan) {
    const std::vector<DrawCall>& calls = std::get<Render>(plan.steps.back().work).calls;
    return calls.at(calls.size() - 1);
}

const std::string& glsl_of(const ProgramCall& call) { return call.program.back()->glsl.text(); }

std::size_t occurrences(std::string_view text, std::string_view part) {
    std::size_t count = 0;
    for (auto at = text.find(part); at != std::string_view::npos; at = text.find(part, at + 1)) ++count;
    return count;
}

std::size_t program_count(const Plan& plan) {
    std::set<std::string> texts;
    for (const Step& step : plan.steps) {
        for (const ProgramCall* call : calls_of(step)) texts.insert(glsl_of(*call));
    }
    return texts.size();
}

bool keeps_its_text(std::string_view json, const Files& files) {
    return glsl_of(last_call(optimised(json, files))) == glsl_of(last_call(lowered(json, with_effects(files))));
}

double share_changed(std::string_view json, const Files& files, double tolerance, int frame, const Settings& settings) {
    const GraphFolder folder(json, with_effects(files));
    Settings as_written = settings;
    as_written.optimize = false;
    return share_differing(render_file(folder.graph(), settings, frame), render_file(folder.graph(), as_written, frame),
                           tolerance);
}

}  // namespace weft::test
