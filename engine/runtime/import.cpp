#include "weft/import.h"

#include <fmt/core.h>

#include "import/codes.h"
#include "import/import.h"
#include "runtime/pipeline_state.h"

namespace weft {

Result<std::vector<std::filesystem::path>> import_shader(const std::filesystem::path& shader,
                                                         const std::filesystem::path& folder) {
    return guarded([&](Diagnostics& diagnostics) -> std::vector<std::filesystem::path> {
        PipelineState state(shader, {});
        state.reload(diagnostics);
        if (diagnostics.has_errors()) return {};
        Resources resources = state.last_read();
        auto imported = import_file(resources.text(shader, {}, diagnostics), resources, diagnostics);
        if (!imported) {
            throw Failure(code::not_a_shader, {}, fmt::format("'{}' is a graph already", shader.string()),
                          "give an ISF, Shadertoy or plain fragment shader");
        }
        return save_import(std::move(*imported), shader, folder);
    });
}

}  // namespace weft
