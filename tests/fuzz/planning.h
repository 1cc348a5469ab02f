#pragma once

#include <filesystem>

#include "graph/read/reading.h"
#include "runtime/pipeline_state.h"

namespace weft::test {

/// Loads a file and makes its optimised plan, which is verified after each optimisation. It needs no OpenGL context.
/// Any exception that gets out would reach users as an internal error.
inline void load_and_plan(const std::filesystem::path& file, const Settings& settings) {
    try {
        Diagnostics diagnostics;
        PipelineState state(file, settings);
        state.reload(diagnostics);
        if (state.is_loaded()) state.make_plan(state.isolated_frame({}), OptimizerOptions{.verify = true}, diagnostics);
    } catch (const Failure&) {
    } catch (const AlreadyReported&) {
    }
}

}  // namespace weft::test
