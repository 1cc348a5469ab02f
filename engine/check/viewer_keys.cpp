#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "base/spelling.h"
#include "check/codes.h"
#include "check/rules.h"

namespace weft::rules {
namespace {

constexpr std::pair<std::string_view, std::string_view> characters[] = {
    {" ", "SPACE"},        {"'", "APOSTROPHE"}, {",", "COMMA"},         {"-", "MINUS"},
    {".", "PERIOD"},       {"/", "SLASH"},      {";", "SEMICOLON"},     {"=", "EQUAL"},
    {"[", "LEFT_BRACKET"}, {"\\", "BACKSLASH"}, {"]", "RIGHT_BRACKET"}, {"`", "GRAVE_ACCENT"}};

/// GLFW's names, without their prefix.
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

/// The same for all the ways to write one key.
std::string identity(std::string_view written) {
    for (const auto& [character, name] : characters) {
        if (written == character) return ascii_lower(name);
    }
    return ascii_lower(written);
}

}  // namespace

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
