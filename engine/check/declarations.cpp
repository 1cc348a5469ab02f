#include <algorithm>
#include <limits>
#include <map>

#include <fmt/core.h>

#include "base/spelling.h"
#include "check/codes.h"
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
    if (output.holds_integers()) {
        diagnostics.report(code::target_format, output.place("format"), "'output' cannot have an integer format",
                           "draw the integers to another attachment, which --attachment can save");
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
    if (const auto position = literal(camera.position);
        position && !camera.cube && is_literally(camera.target, *position)) {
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

void check_reset(const Writable& writable, Diagnostics& diagnostics) {
    if (!writable.reset || writable.remembered() || writable.broken) return;
    diagnostics.report(
        code::misplaced_key, writable.place("reset"),
        fmt::format(R"('{}' has a "reset", but it is not persistent, so every frame starts it afresh)", writable.name),
        R"(add "persistent": true, or remove "reset")");
}

void check_use_inputs(const Use& use, Diagnostics& diagnostics) {
    for (const auto& input : use.inputs) {
        for (const std::string_view key : {"filter", "wrap", "border", "anisotropy", "compare"}) {
            if (!input.value.has(key)) continue;
            diagnostics.report(code::ignored_sampling, input.value.place(key),
                               fmt::format("\"{}\" has no effect on a use's input", key),
                               fmt::format("the used graph says how it samples '{}'; set it there", input.name));
        }
    }
}

constexpr std::pair<std::string_view, std::string_view> characters[] = {
    {" ", "SPACE"},        {"'", "APOSTROPHE"}, {",", "COMMA"},         {"-", "MINUS"},
    {".", "PERIOD"},       {"/", "SLASH"},      {";", "SEMICOLON"},     {"=", "EQUAL"},
    {"[", "LEFT_BRACKET"}, {"\\", "BACKSLASH"}, {"]", "RIGHT_BRACKET"}, {"`", "GRAVE_ACCENT"}};

/// Returns GLFW's names, without their prefix.
std::vector<std::string> key_names() {
    std::vector<std::string> names{"WORLD_1",      "WORLD_2",      "ESCAPE",        "ENTER",       "TAB",
                                   "BACKSPACE",    "INSERT",       "DELETE",        "RIGHT",       "LEFT",
                                   "DOWN",         "UP",           "PAGE_UP",       "PAGE_DOWN",   "HOME",
                                   "END",          "CAPS_LOCK",    "SCROLL_LOCK",   "NUM_LOCK",    "PAUSE",
                                   "PRINT_SCREEN", "KP_DECIMAL",   "KP_DIVIDE",     "KP_MULTIPLY", "KP_SUBTRACT",
                                   "KP_ADD",       "KP_ENTER",     "KP_EQUAL",      "LEFT_SHIFT",  "LEFT_ALT",
                                   "LEFT_SUPER",   "LEFT_CONTROL", "RIGHT_CONTROL", "RIGHT_SHIFT", "RIGHT_ALT",
                                   "RIGHT_SUPER",  "MENU"};
    for (const auto& [character, name] : characters) names.emplace_back(name);
    for (char letter = 'A'; letter <= 'Z'; ++letter) names.emplace_back(1, letter);
    for (int digit = 0; digit <= 9; ++digit) {
        names.push_back(fmt::format("{}", digit));
        names.push_back(fmt::format("KP_{}", digit));
    }
    for (int number = 1; number <= 25; ++number) names.push_back(fmt::format("F{}", number));
    return names;
}

/// Returns a string that is the same for all the ways to write one key.
std::string identity(std::string_view written) {
    for (const auto& [character, name] : characters) {
        if (written == character) return ascii_lower(name);
    }
    return ascii_lower(written);
}

}  // namespace

void check_declarations(const Graph& graph, Diagnostics& diagnostics) {
    for (const Id<Attachment> id : graph.attachments.ids()) {
        const Attachment& attachment = graph.attachments[id];
        check_reset(attachment, diagnostics);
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
    for (const Buffer& buffer : graph.buffers) check_reset(buffer, diagnostics);
    for (const Camera& camera : graph.cameras) {
        if (!camera.broken) check_camera(camera, diagnostics);
    }
    for_each<Use>(graph, [&](const Use& use) { check_use_inputs(use, diagnostics); });
}

void check_viewer_keys(const Graph& graph, Diagnostics& diagnostics) {
    static const std::vector<std::string> names = key_names();
    std::map<std::string, const Param*> owners;
    for (const Param& param : graph.params) {
        for (const KeyBinding& binding : param.keys) {
            const std::string key = identity(binding.key);
            if (std::ranges::find(names, key, ascii_lower) == names.end()) {
                const auto near = binding.key.size() > 1 ? closest_spelling(binding.key, names) : std::nullopt;
                diagnostics.report(
                    code::unknown_viewer_key, param.place("keys"), fmt::format("no key is called '{}'", binding.key),
                    near ? fmt::format("did you mean '{}'?", *near)
                         : "use its unshifted character or GLFW's name for it: 'H', '=', 'F2', 'PAGE_UP'");
            } else if (const auto [owner, is_new] = owners.emplace(key, &param); !is_new) {
                diagnostics.report(code::viewer_key_clash, param.place("keys"),
                                   fmt::format("the key '{}' already changes '{}'", binding.key, owner->second->name),
                                   "give each action a key of its own");
            }
        }
    }
}

}  // namespace weft::rules
