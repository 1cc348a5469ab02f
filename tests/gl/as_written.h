#pragma once

#include <string>

#include "support/pixels.h"

namespace weft::test {

/// A graph of 8×8 float pixels that runs with no optimiser, so that each pass reaches the executor.
class AsWritten {
public:
    explicit AsWritten(const std::string& keys, const Files& files = {})
        : folder_(R"("size": [8, 8], "format": "rgba32f", )" + keys, files),
          renderer_(open_renderer(folder_.graph(), {.optimize = false})) {}

    Image frame(int index = 0) { return draw(renderer_, Frame::at(index)); }
    Renderer& renderer() { return renderer_; }

private:
    GraphFolder folder_;
    Renderer renderer_;
};

}  // namespace weft::test
