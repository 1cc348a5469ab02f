// Prints the median ms in which a host draws a graph into its own framebuffer, as the viewer does, optimised and then
// not. The named textures are the host's own: host_bench GRAPH WIDTH HEIGHT FRAMES [TEXTURE...]
#define GL_GLEXT_PROTOTYPES
#include <cstdio>
#include <cstdlib>
#include <stdexcept>

#include <GL/glcorearb.h>
#include <weft/renderer.h>

#include "target.h"
#include "timing.h"

int main(int argc, char** argv) {
    if (argc < 5) return 2;
    const auto context = weft::HeadlessContext::create();
    const weft::Extent size{std::atoi(argv[2]), std::atoi(argv[3])};
    const bench::Target picture(size.width, size.height);
    glClearColor(0.8F, 0.6F, 0.4F, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    const bench::Target window(size.width, size.height);

    weft::Settings settings{.size = size};
    for (int i = 5; i < argc; ++i) settings.inputs.push_back({argv[i], weft::HostTexture{picture.texture}});
    for (const bool optimize : {true, false}) {
        settings.optimize = optimize;
        weft::Renderer renderer = *weft::Renderer::create(*weft::Pipeline::load(argv[1], settings), {.reuse = false});
        int index = 0;
        std::printf("%f\n", bench::median_ms(std::atoi(argv[4]), CLOCK_MONOTONIC, [&] {
                        if (!renderer.render(weft::Frame::at(index++)) ||
                            !renderer.present({window.framebuffer, size}) || !renderer.finish()) {
                            throw std::runtime_error("a frame failed");
                        }
                    }));
    }
}
