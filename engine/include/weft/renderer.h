#pragma once

#include <limits>
#include <memory>
#include <string>

#include "weft/context.h"
#include "weft/pipeline.h"
#include "weft/statistics.h"

namespace weft {

struct RendererOptions {
    /// Lets an optimised plan skip the steps whose inputs and values have held still.
    bool reuse = true;
    /// How many frames are likely to be drawn. Optimising that so few cannot win back is left undone.
    double expected_frames = std::numeric_limits<double>::infinity();
    StepTiming timing = StepTiming::none;
};

/// Draws a Pipeline with OpenGL 3.3 or later. The context that is current when it is made must be current for each
/// call and for its destruction. Each call leaves the context's state as it found it.
class Renderer {
public:
    static Result<Renderer> create(Pipeline pipeline, const RendererOptions& options = {});

    Renderer(Renderer&& other) noexcept;
    Renderer& operator=(Renderer&& other) noexcept;
    ~Renderer();

    Pipeline& pipeline();
    void set_options(const RendererOptions& options);
    /// As in GL_RENDERER.
    std::string driver_name() const;

    /// Draws a frame, compiling whatever it newly needs. It does not wait for the driver.
    Status render(const Frame& frame);
    /// Waits until the driver has drawn all that it was given.
    Status finish();
    /// Makes the attachments that remember earlier frames as they were before the first.
    void restart();

    /// Draws the last result into a framebuffer, scaled to the rectangle, as saving it to an 8-bit file would show it.
    Status present(const Destination& destination);
    /// The pixels of the last result, without loss.
    Result<Image> read();

    /// These two are of the last frame that was drawn.
    const RunStatistics& statistics() const;
    PlanSummary plan() const;

private:
    struct State;
    explicit Renderer(std::unique_ptr<State> state);
    std::unique_ptr<State> state_;
};

}  // namespace weft
