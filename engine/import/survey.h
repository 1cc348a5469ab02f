#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "shader/source/tokens.h"

/// These functions find what can be told of a file before it is known how to compile it.
namespace weft {

/// An Opening is the comments and directives that a file starts with.
struct Opening {
    /// These are its `/* */` comments, with their marks, as views of the file. The last may be unclosed.
    std::vector<std::string_view> comments;
    /// An object or a list follows them.
    bool is_json = false;
};

Opening read_opening(std::string_view text);

/// A Survey lists the names in a shader, once its includes and macros are expanded.
struct Survey {
    /// Each word is mapped to its first mention.
    std::map<std::string, Location, std::less<>> words;
    /// These are the names that it declares outside any function.
    std::set<std::string, std::less<>> globals;
    bool has_version = false;
};

/// Mistakes are left for the compiler to report.
Survey survey_glsl(const MappedText& text, const std::filesystem::path& folder);

bool is_glsl_name(std::string_view name);

}  // namespace weft
