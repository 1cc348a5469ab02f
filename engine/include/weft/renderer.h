#pragma once

// A Renderer draws a Pipeline with OpenGL. This is the main header, and the only one that most programs include.
//
// 1. Make an OpenGL 3.3 context current. A program with no window can call `weft::HeadlessContext::create()`.
// 2. Load a graph. Every call that can fail returns its problems, which `weft::to_text` formats.
//        auto pipeline = weft::Pipeline::load("std/bloom", {.inputs = {{"source", "photo.jpg"}}});
//        if (!pipeline) return report(pipeline.diagnostics);
// 3. Hand the pipeline to a renderer, which owns it from then on.
//        auto renderer = weft::Renderer::create(*std::move(pipeline));
// 4. In each frame, set what has changed, and draw.
//        weft::Status set = renderer->pipeline().set_param("sigma", {24});
//        weft::Status drawn = renderer->render(weft::Frame::at(index));
// 5. Show the result with `present`, or take its pixels with `read`.
// 6. Destroy the renderer while its context is still current.
//
// docs/embedding.md says how to link, and tools/host is a whole program.

#include <functional>
#include <limits>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "weft/context.h"
#include "weft/pipeline.h"
#include "weft/samples.h"
#include "weft/statistics.h"

namespace weft {

/// RendererOptions choose how frames are drawn. The defaults suit a program that draws without end.
struct RendererOptions {
    /// If this is true, an optimised plan skips the steps whose inputs and values have not changed since they last ran.
    bool reuse = true;
    /// About this many frames will be drawn. One frame is compiled sooner, and keeps nothing. It changes no pixel.
    double expected_frames = std::numeric_limits<double>::infinity();
    StepTiming timing = StepTiming::none;
    /// If this is true, what each frame inherits from the previous one is copied, so that it can be drawn again: by
    /// `inspect`, or by rendering the same index twice, as a paused viewer does when a param changes.
    bool rewindable = false;
};

/// A Renderer owns a Pipeline and the OpenGL objects that draw it. The context that is current when it is made must be
/// current for each call and for its destruction. Each call leaves the context's state as it found it.
class Renderer {
public:
    static Result<Renderer> create(Pipeline pipeline, const RendererOptions& options = {});
    /// Does the same for a pipeline that another thread is still loading. It has the driver start its compiler, which
    /// the first frame would otherwise wait for, and then calls `await_pipeline`, whose diagnostics it passes on.
    static Result<Renderer> create(const std::function<Result<Pipeline>()>& await_pipeline,
                                   const RendererOptions& options = {});

    Renderer(Renderer&& other) noexcept;
    Renderer& operator=(Renderer&& other) noexcept;
    ~Renderer();

    /// Returns the pipeline that the renderer owns. Changes to it take effect at the next `render`.
    Pipeline& pipeline();
    void set_options(const RendererOptions& options);
    /// Returns the driver's name, as `glGetString(GL_RENDERER)` gives it.
    std::string driver_name() const;

    /// Draws a frame, compiling whatever it newly needs. It does not wait for the driver.
    Status render(const Frame& frame);
    /// Waits until the driver has drawn all that it was given.
    Status finish();
    /// Forgets earlier frames, so that persistent attachments and buffers start again as they were declared.
    void restart();

    /// Draws the last result into a framebuffer, scaled to the rectangle, as saving it to an 8-bit file would show it.
    Status present(const Destination& destination);
    /// Waits for the last result, and returns a copy of its pixels in a sample type that loses nothing.
    Result<Image> read();
    /// Returns the size and sample type that `read` would give, in an image with no pixels. It does not wait.
    Result<Image> describe_result() const;
    /// Hands `take` the pixels of `to_samples(*read(), encoding)` in bands of whole rows, from the bottom up. `y` is a
    /// band's lowest row. For a host that copies them to memory of its own, this can save writing and reading a whole
    /// image in between. A band lasts only until `take` returns, which must not call OpenGL or the renderer.
    Status read_bands(const SampleEncoding& encoding, const std::function<void(const Image& band, int y)>& take);

    /// Returns what the last frame took to draw. The next `render` overwrites it.
    const RunStatistics& statistics() const;
    /// Returns the plan of the last frame, which is empty before the first.
    PlanSummary plan() const;
    /// Returns whether the clock alone can make the next frame differ from the last. If not, a host need not redraw.
    bool is_animated() const;
    /// Returns whether the last frame might have looked different if it had been given this `mouse`.
    bool responds_to(const Mouse& mouse) const;
    /// Returns a number that changes whenever `plan()` does, so that a host knows when its copy is out of date.
    std::uint64_t plan_number() const;

    /// Returns the last frame's plan with no pass culled or fused. Versions and passes are numbered as in `plan()`.
    Result<PlanSummary> plan_as_written();
    /// Returns a GL_TEXTURE_2D for each index into `plan().versions`, even for a version that was optimised away.
    /// Multisampled versions are resolved. The renderer owns the textures, which last until the next `render` or
    /// `inspect`. For any version but the result, it draws the frame again, so a graph that remembers earlier frames
    /// needs `RendererOptions::rewindable`.
    /// Of a version with layers or levels, it gives the nearest that there is to `part`. Integers come as floats.
    Result<std::vector<unsigned>> inspect(std::span<const std::size_t> versions, PlanSummary::Part part = {});

private:
    friend class Replay;
    struct State;
    explicit Renderer(std::unique_ptr<State> state);
    std::unique_ptr<State> state_;
};

}  // namespace weft
