#pragma once

#include <limits>
#include <memory>
#include <span>
#include <string>
#include <vector>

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
    /// Keeps a copy of what each frame remembered, so that it can be drawn again: by `inspect`, or by rendering the
    /// same index twice, as a paused viewer does when a param changes.
    bool rewindable = false;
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
    /// Whether the next frame can differ from the last though only the clock has moved.
    bool is_animated() const;
    /// Whether the last frame might have differed with the mouse so.
    bool responds_to(const Mouse& mouse) const;
    /// Changes whenever `plan` does.
    std::uint64_t plan_number() const;

    /// The last frame with no pass culled or fused. Its versions and passes are numbered as in `plan`.
    Result<PlanSummary> plan_as_written();
    /// Gives a GL_TEXTURE_2D for each of some versions of the last frame, resolved if it is multisampled, even one
    /// that was optimised away. They last until the next `render` or `inspect`. For any but the result it draws the
    /// frame again as written, so a graph that remembers needs `rewindable`.
    Result<std::vector<unsigned>> inspect(std::span<const std::size_t> versions);

private:
    struct State;
    explicit Renderer(std::unique_ptr<State> state);
    std::unique_ptr<State> state_;
};

}  // namespace weft
