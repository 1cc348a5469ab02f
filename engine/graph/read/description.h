#pragma once

#include <functional>
#include <map>
#include <optional>

#include "graph/read/json.h"
#include "graph/resources.h"

namespace weft {

/// A Description is a graph made from a file of another kind. The offsets in its JSON are those of their causes in that
/// file.
struct Description {
    Json json;
    /// These are shaders that its passes name like files, but that are not on disk.
    std::map<std::string, std::shared_ptr<const MappedText>> shaders;
};

/// Describes a file as a graph, or gives nothing if it is to be read as one. Throws a Failure or AlreadyReported.
using Describer =
    std::function<std::optional<Description>(const std::shared_ptr<const SourceFile>&, Resources&, Diagnostics&)>;

}  // namespace weft
