#include <fmt/format.h>

#include "import/conventions.h"
#include "import/draft.h"
#include "import/shadertoy.h"

namespace weft::shadertoy {
namespace {

// It comes before the author's code, as on the site, where no macro of theirs can reach it.
constexpr std::string_view main_function = R"(
out vec4 shadertoy_color;
void mainImage(out vec4 color, in vec2 pixel);
void main() {{
    vec4 color = vec4(0.0, 0.0, 0.0, 1.0);
    mainImage(color, gl_FragCoord.xy);
    shadertoy_color = {};
}}

)";

/// A file that has been run in another player may declare some of these itself.
std::string uniforms_text(const Survey& survey) {
    std::string text = survey.has_version ? "" : "#version 300 es\n";
    text += "// What Shadertoy gives every pass.\n#define HW_PERFORMANCE 1\n";
    for (const Convention& convention : conventions()) {
        if (convention.host != ShaderHost::shadertoy || survey.globals.contains(convention.name)) continue;
        text += fmt::format("uniform {} {};\n", convention.type, convention.name);
    }
    if (!survey.globals.contains("iChannelTime")) text += "uniform float iChannelTime[4];\n";
    return text;
}

std::string_view sampler_type(const std::optional<Channel>& channel) {
    if (channel && channel->kind == ChannelKind::cube_map) return "samplerCube";
    return channel && channel->kind == ChannelKind::volume ? "sampler3D" : "sampler2D";
}

}  // namespace

std::string channel_name(std::size_t index) { return fmt::format("iChannel{}", index); }

std::string channel_resolutions(const std::function<bool(std::size_t)>& has_channel) {
    std::array<std::string, pass_channels> sizes;
    for (std::size_t i = 0; i < pass_channels; ++i) {
        sizes.at(i) = has_channel(i) ? fmt::format("vec3(textureSize({}, 0).xy, 1)", channel_name(i)) : "vec3(0)";
    }
    return fmt::format("vec3[4]({})", fmt::join(sizes, ", "));
}

std::vector<GlslPart> complete_pass(const Project& project, const Pass& pass, const Survey& survey,
                                    const std::shared_ptr<const SourceFile>& file, const std::string& stem) {
    const Location start = pass.code.text().empty() ? Location{file, pass.at} : pass.code.origin(0);
    const auto needs = [&](const std::string& name) {
        return survey.words.contains(name) && !survey.globals.contains(name);
    };
    MappedText own;
    for (std::size_t i = 0; i < pass_channels; ++i) {
        const std::optional<Channel>& channel = pass.channels[i];
        if ((!channel && !needs(channel_name(i))) || survey.globals.contains(channel_name(i))) continue;
        own.append_generated(fmt::format("uniform {} {};\n", sampler_type(channel), channel_name(i)),
                             channel ? Location{file, channel->at} : start);
    }
    if (needs("iChannelResolution")) {
        const std::string sizes = channel_resolutions([&](std::size_t i) { return pass.channels[i].has_value(); });
        own.append_generated(fmt::format("#define iChannelResolution {}\n", sizes), start);
    }
    if (needs("iGlobalTime")) own.append_generated("uniform float iGlobalTime;\n", start);
    own.append_generated(fmt::format(main_function, pass.name == "image" ? "vec4(color.rgb, 1.0)" : "color"), start);

    const bool shares = project.passes.size() > 1;
    std::vector<GlslPart> parts{{MappedText::generated(uniforms_text(survey), start), shares ? "shadertoy.glsl" : ""},
                                {std::move(own)}};
    if (!project.common.text().empty()) parts.push_back({project.common, stem + "_common.glsl"});
    parts.push_back({pass.code});
    return parts;
}

}  // namespace weft::shadertoy
