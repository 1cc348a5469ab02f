#include <limits>

#include <fmt/core.h>

#include "check/codes.h"
#include "check/common.h"
#include "check/rules.h"

namespace weft::rules {
namespace {

void check_output(const Attachment& output, Diagnostics& diagnostics) {
    const bool scaled = !is_literally(output.scale, {1}) && !is_literally(output.scale, {1, 1});
    if (output.size || (scaled && is_sound(output, {"scale"}))) {
        diagnostics.report(code::misplaced_key, output.place(output.size ? "size" : "scale"),
                           "'output' always has the base size",
                           "set the graph's own \"size\", or draw to another attachment and copy that to 'output'");
    }
    if (output.holds_depth()) {
        diagnostics.report(code::target_format, output.place("format"), "'output' cannot have a depth format",
                           "declare another attachment for depth");
    }
}

void check_camera(const Camera& camera, Diagnostics& diagnostics) {
    const auto report = [&](std::string_view key, std::string_view problem, std::string hint) {
        diagnostics.report(code::degenerate_camera, camera.place(key),
                           fmt::format("the camera '{}' {}", camera.name, problem), std::move(hint));
    };
    const auto outside = [](const Value& value, double low, double high) {
        const auto numbers = literal(value);
        return numbers && !(numbers->front() > low && numbers->front() < high);
    };
    constexpr double unbounded = std::numeric_limits<double>::infinity();
    if (const auto position = literal(camera.position); position && is_literally(camera.target, *position)) {
        report(camera.has("target") ? "target" : "position", "stands on its target, so it looks in no direction",
               R"(move "position" or "target"; the target is [0, 0, 0] by default)");
    }
    if (is_literally(camera.up, {0, 0, 0})) report("up", "has an \"up\" of no length", "use [0, 1, 0]");
    if (is_literally(camera.aspect, {0}))
        report("aspect", "has an \"aspect\" of 0", "leave it out to fit the viewport");
    if (const auto near = literal(camera.near); near && is_literally(camera.far, *near)) {
        report("far", R"(has its "near" and "far" planes at one distance)", "make \"far\" the greater");
    }
    if (camera.ortho_height) {
        if (is_literally(camera.ortho_height, {0})) report("ortho_height", "sees a height of 0", "make it positive");
        return;
    }
    if (outside(camera.fov, 0, 180)) report("fov", "needs a \"fov\" above 0 and below 180", "it is in degrees");
    for (const auto& [key, plane] : {std::pair{"near", &camera.near}, {"far", &camera.far}}) {
        if (!outside(*plane, 0, unbounded)) continue;
        report(key, fmt::format("has perspective, so its \"{}\" must be above 0", key),
               "it is a distance in front of the camera; the defaults are 0.1 and 100");
    }
}

void check_use_inputs(const Use& use, Diagnostics& diagnostics) {
    for (const auto& input : use.inputs) {
        for (const std::string_view key : {"filter", "wrap", "compare"}) {
            if (!input.value.has(key)) continue;
            diagnostics.report(code::ignored_sampling, input.value.place(key),
                               fmt::format("\"{}\" has no effect on a use's input", key),
                               fmt::format("the used graph says how it samples '{}'; set it there", input.name));
        }
    }
}

}  // namespace

void check_declarations(const Graph& graph, Diagnostics& diagnostics) {
    for (const Id<Attachment> id : graph.attachments.ids()) {
        const Attachment& attachment = graph.attachments[id];
        if (id == Graph::output) {
            check_output(attachment, diagnostics);
        } else if (attachment.has("scale") && attachment.has("size")) {
            diagnostics.report(code::misplaced_key, attachment.place("scale"),
                               R"(an attachment has "scale" or "size", not both)",
                               R"(keep "scale" to follow the base size, or "size" for a number of pixels)");
        }
        if (attachment.holds_depth() && attachment.clear.size > 1) {
            diagnostics.report(code::misplaced_key, attachment.place("clear"),
                               fmt::format("'{}' holds depth, but its \"clear\" is a colour", attachment.name),
                               "give one number, from 0 (near) to 1 (far)");
        }
    }
    for (const Camera& camera : graph.cameras) {
        if (!camera.broken) check_camera(camera, diagnostics);
    }
    for_each<Use>(graph, [&](const Use& use) { check_use_inputs(use, diagnostics); });
}

}  // namespace weft::rules
