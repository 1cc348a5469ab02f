#include "cli/commands.h"
#include "cli/report.h"

namespace weft::cli {

void RenderCommand::run() const {
    if (!can_save_image(output)) {
        fail(Exit::usage, "cannot tell what type of file '" + output + "' should be",
             "end it with .png, .jpg, .exr or .hdr");
    }
    Settings chosen = settings();
    chosen.attachment = attachment;
    Headless headless = Headless::open(graph, chosen, {.expected_frames = frame_index + 1.0});
    Renderer& renderer = headless.renderer;
    for (int index = renderer.pipeline().remembers() ? 0 : frame_index; index <= frame_index; ++index) {
        require(renderer.render(frame(index)));
    }
    require(save_image(require(renderer.read()), output));
}

}  // namespace weft::cli
