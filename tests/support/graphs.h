#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "plan/plan.h"
#include "support/temp_dir.h"
#include "weft/pipeline.h"

/// Graphs written as text in a test. None of this needs an OpenGL context.
namespace weft::test {

/// Files to put beside a graph, by name.
using Files = std::map<std::string, std::string>;

/// A graph in a folder of its own. Beside it are `files`, and these unless `files` has them:
/// - fill.frag: the `vec4 fill`;
/// - copy.frag: `source`;
/// - affine.frag: the colour of `source` × `gain` (1) + `bias` (0);
/// - add.frag: `base` + `amount` (1) × `extra`, with alpha 1;
/// - ramp.frag: (v_texcoord, 0, 1).
class GraphFolder : public TempDir {
public:
    /// Text that does not start with a brace is the graph's keys, to which braces and the version are added.
    explicit GraphFolder(std::string_view json, const Files& files = {});

    std::filesystem::path graph() const { return *this / "graph.json"; }
};

/// All that `weft check` would report.
std::vector<Diagnostic> diagnose(std::string_view json, const Files& files = {}, const Settings& settings = {});

/// The diagnostics as they would be printed.
std::string printed(std::span<const Diagnostic> diagnostics);

/// The value of a result, or else a failed test.
template <class T>
T must(Result<T> result) {
    if (!result) throw std::runtime_error(printed(result.diagnostics));
    return *std::move(result);
}
void must(const Status& status);

/// The plan of `settings.first_frame` as the graph is written, with the slots of `--no-optimize`.
Plan lowered(std::string_view json, const Files& files = {}, const Settings& settings = {});

/// The names of each step's passes, joined by "+". Steps that have none are left out.
std::vector<std::string> step_names(const Plan& plan);

}  // namespace weft::test
