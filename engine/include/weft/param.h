#pragma once

#include <optional>
#include <string>
#include <vector>

namespace weft {

enum class ParamType { real, integer, boolean, vec2, vec3, vec4, color, enumeration };

/// A param's components. A bool is 0 or 1, and an enum is the index of its value.
using ParamValue = std::vector<double>;

/// What a key does to a param in the viewer.
struct KeyBinding {
    enum class Action { toggle, up, down, choose };

    Action action = Action::toggle;
    int choice = 0;   ///< The value that `choose` picks.
    std::string key;  ///< As the graph wrote it: a character, or GLFW's name without its prefix.
};

/// A param as its graph declares it.
struct ParamInfo {
    ParamType type = ParamType::real;
    ParamValue default_value;
    ParamValue min;  ///< One for each component; empty if there is no bound.
    ParamValue max;
    std::optional<double> step;
    std::vector<std::string> values;  ///< An enum's names.
    std::vector<KeyBinding> keys;
    /// A bool that stands for an event: a viewer shows a button, and sets it for one frame.
    bool momentary = false;
};

enum class CameraControl { none, orbit, fly, look };
enum class MouseButton { left, right };

}  // namespace weft
