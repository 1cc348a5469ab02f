#pragma once

// A param is a named value that a graph declares so that it can be set from outside. These types describe params, and
// the ways to steer a camera, in enough detail for a host to build controls for them. See docs/format.md.

#include <optional>
#include <string>
#include <vector>

namespace weft {

enum class ParamType { real, integer, boolean, vec2, vec3, vec4, color, enumeration };

/// A ParamValue has one number for each component. A bool is 0 or 1, and an enum is the index of its chosen name.
using ParamValue = std::vector<double>;

/// A KeyBinding says what a key does to a param in the viewer.
struct KeyBinding {
    enum class Action { toggle, up, down, choose };

    Action action = Action::toggle;
    int choice = 0;   ///< The action `choose` picks the enum's name at this index.
    std::string key;  ///< The key is a character, or GLFW's name for it without the prefix, such as "F2".
};

/// A ParamInfo describes a param as its graph declares it.
struct ParamInfo {
    ParamType type = ParamType::real;
    ParamValue default_value;
    /// Each of `min` and `max` has one number for each component, or is empty if there is no such bound.
    ParamValue min;
    ParamValue max;
    std::optional<double> step;       ///< An `up` or `down` key moves the value by this much.
    std::vector<std::string> values;  ///< These are an enum's names, in declared order.
    std::vector<KeyBinding> keys;
    /// A momentary bool stands for an event. A host shows it as a button, and sets it to true for one frame.
    bool momentary = false;
};

enum class CameraControl { none, orbit, fly, look };
enum class MouseButton { left, right };

}  // namespace weft
