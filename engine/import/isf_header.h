#pragma once

#include <optional>
#include <string>
#include <vector>

#include "graph/read/json.h"

/// These types hold what the JSON at the top of an ISF shader says, in either version of the format.
namespace weft::isf {

enum class InputType { event, boolean, integer, real, point, color, image, audio, spectrum };

/// Named is the base of all that the shader refers to by name.
struct Named {
    std::string name;
    std::uint32_t at = 0;
};

struct Input : Named {
    InputType type = InputType::real;
    std::string label;
    /// Each is empty, or has a number for each component.
    std::vector<double> initial;
    std::vector<double> min;
    std::vector<double> max;
    /// The items of a menu. There are as many of one as of the other.
    std::vector<double> values;
    std::vector<std::string> labels;
};

struct ImportedImage : Named {
    std::string path;
};

struct Expression {
    std::string text;
    std::uint32_t at = 0;
};

/// A Target is what one or more passes draw to.
struct Target : Named {
    bool persistent = false;
    bool is_float = false;
    std::optional<Expression> width;
    std::optional<Expression> height;
};

struct Pass {
    std::optional<std::size_t> target;
    std::uint32_t at = 0;
};

struct Header {
    std::string description;
    std::string credit;
    std::vector<Input> inputs;
    std::vector<ImportedImage> images;
    std::vector<Target> targets;
    /// There is at least one.
    std::vector<Pass> passes;
};

/// Reads the comment that `comment` views in `file`. Reports wrong entries, and throws a Failure on bad syntax.
Header read_header(const std::shared_ptr<const SourceFile>& file, std::string_view comment, Diagnostics& diagnostics);

}  // namespace weft::isf
