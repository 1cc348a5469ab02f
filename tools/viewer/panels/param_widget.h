#pragma once

#include <optional>

#include <weft/pipeline.h>

namespace weft::viewer {

/// The control that fits a param's type and range, as wide as the next item. Gives a new value if the user made one.
std::optional<ParamValue> param_widget(const ParamState& param);

}  // namespace weft::viewer
