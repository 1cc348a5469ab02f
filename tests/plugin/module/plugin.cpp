// A host of Weft that is a shared object, as a plug-in or a Python module is.
#include <weft/context.h>
#include <weft/renderer.h>

/// Renders a graph's first frame, and gives the red of its first pixel, or -1 if that fails.
extern "C" float first_red(const char* graph) {
    const auto context = weft::HeadlessContext::create();
    auto pipeline = weft::Pipeline::load(graph);
    if (!context || !pipeline) return -1;
    auto renderer = weft::Renderer::create(*std::move(pipeline));
    if (!renderer || !renderer->render(weft::Frame::at(0))) return -1;
    const auto image = renderer->read();
    return image ? image->pixel(0, 0)[0] : -1;
}
