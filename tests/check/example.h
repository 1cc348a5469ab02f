#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "support/graphs.h"

/// Graphs and their files written as one text, as in docs/diagnostics.md: first the members of the graph's object, with
/// no need of a `version`, and then each other file after a line such as "// blur.frag".
namespace weft::test {

std::vector<std::string> lines_of(std::string_view text);
std::string read_text(const std::filesystem::path& file);

/// Writes an example's files, and returns the path of its graph.
std::filesystem::path write_example(const TempDir& folder, std::string_view example);

/// What `weft check` says of a graph file.
std::vector<Diagnostic> check_file(const std::filesystem::path& graph);

/// Checks that an example gives exactly the diagnostics that its lines are marked with: "//! code", or "//! code words"
/// for words that the message or hint must have. The shaders red.frag, tint.frag and lit.frag are always there.
void expect(std::string_view example);

}  // namespace weft::test
