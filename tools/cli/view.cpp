#include "cli/commands.h"
#include "cli/report.h"
#include "viewer/viewer.h"

namespace weft::cli {

void ViewCommand::run() const {
    if (!graph && (!params.empty() || !inputs.empty() || !preset.empty())) {
        fail(Exit::usage, "--set, --input and --preset need a GRAPH", "as in: weft view std/bloom --input photo.jpg");
    }
    viewer::run_viewer({graph, settings(), fps, paused, !no_gui});
}

}  // namespace weft::cli
